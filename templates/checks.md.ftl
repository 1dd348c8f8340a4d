# Check reference

`checkrun list checks -o markdown` writes this page from the library. A playbook takes a check or a list with `use`, and sets its
parameters with `with`, or with variables of the same names. `checkrun explain NAME` shows the command, the criteria and the advice.
<#assign area = "">
<#list it.checks as check>
<#if check.from()?keep_before("/") != area>
<#assign area = check.from()?keep_before("/")>

## ${area}

| `use` | Id | What must hold | Parameters, with their defaults |
|---|---|---|---|
</#if>
| `${check.from()}` | `${check.id()}` | <#if check.name() != check.id()>${check.name()}<#else>A base for other checks</#if><#if (check.settings().load!"") == "true"> (loads the node)</#if> | <#list check.parameters() as input>`${input.name()}`<#if input.value()?? && input.value()?length lte 24> ${input.value()}<#elseif !input.value()??> (required)</#if><#sep>, </#list> |
</#list>

## Lists

| `use` | Purpose | Ids |
|---|---|---|
<#list it.lists as list>
| `${list.use()}` | ${list.description()} | ${list.checks()?join(", ")} |
</#list>
