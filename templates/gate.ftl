<#-- The wrapper's answer. The verdict comes first, since a termination log is cut at its end. -->
<#assign nodes = decision.members() + (decision.members() == 1)?then(" node", " nodes")>
<#if decision.go()>
checkrun: PASSED on ${nodes}<#if decision.remarks()?has_content>, with warnings</#if>.
<#elseif onlyWarns && launches>
checkrun: NOT READY; launching all the same, since the mode is warn.
<#else>
checkrun: <#if launches>REFUSED: the job is not started<#else>NOT READY</#if>.
</#if>
<#list decision.remarks() as remark>
  ${remark.status().label()?upper_case} <#list remark.nodes() as node>${node}<#sep>, </#sep><#if node?is_last>: </#if></#list>${remark.message()?replace("\n", " ")} [${remark.check()}]
<#if remark.advice()?has_content && (remark?is_last || decision.remarks()[remark?index + 1].advice() != remark.advice())>
    advice: ${remark.advice()?replace("\n", "\n    ")}
</#if>
</#list>
<#if (decision.more() > 0)>
  and ${decision.more()} more findings, which are in the nodes' records
</#if>
