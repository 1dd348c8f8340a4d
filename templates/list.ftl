<#-- checkrun list. -->
<#list it.found.playbooks>
Playbooks
<#items as playbook>
  ${pad(playbook.file(), 23)} ${playbook.name()}: ${playbook.stages()?join(", ")}
</#items>
</#list>
<#list it.found.checks>
Checks, by their name for 'use' and their id
<#items as check>
  ${pad(check.from(), 31)} ${pad(check.id(), 23)} ${check.name()}
</#items>
</#list>
<#list it.found.lists>
Lists of checks
<#items as list>
  ${pad(list.use(), 31)} ${list.description()}
</#items>
</#list>
<#list it.found.parsers>
Parsers<#if !it.facts>; 'checkrun list parsers' adds their facts</#if>
<#items as parser>
  ${parser.name()}
<#if it.facts>
<#list parser.facts() as path, type>
    ${pad(path, 49)} ${type}
</#list>
</#if>
</#items>
</#list>
