# One [user@]host[:port] a line, with any name=value after it. A range such as gpu[01-08] works too.
<#list it.hosts() as host>
${host}
<#else>
# Replace this line with your nodes.
localhost ansible_connection=local
</#list>
