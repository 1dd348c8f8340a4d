<#-- The commands of a run that did not happen. -->
<#list commands as planned>
# ${planned.host()}<#if planned.peer()??> with ${planned.peer()}</#if>: ${planned.stage()}/${planned.check()}<#list planned.remarks()> (<#items as remark>${remark}<#sep>; </#items>)</#list>
${planned.command()}

</#list>
# Dry run: no host was touched. Text in <angle brackets> is read on the hosts during a run.
