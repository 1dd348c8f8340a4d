<#-- checkrun explain. -->
<#function hang text width><#return text?replace("\n", "\n" + ""?right_pad(width))></#function>
<#list it as check>
${check.id()}: ${check.name()}
From ${check.from()}
<#list check.commands()>

Command
<#items as command>
<#if !command?is_first>
  # or else
</#if>
  ${hang(command, 2)}
</#items>
</#list>
<#list check.settings()>

Settings
<#items as key, value>
  ${key}: ${value}
</#items>
</#list>
<#if check.commands()?has_content || check.criteria()?has_content>

Criteria
<#if check.commands()?has_content>
  - the command ends well within its time limit
</#if>
<#list check.criteria() as criterion>
  - <#if criterion.when()??>when ${criterion.when()}: </#if><#if criterion.each()??>for each ${criterion.each()}: </#if>${criterion.that()}
<#if criterion.say()?? || criterion.severity() != "fail">
      else ${criterion.severity()}<#if criterion.say()??>: ${criterion.say()}</#if>
</#if>
<#if criterion.advice()??>
      advice: ${criterion.advice()}
</#if>
</#list>
</#if>
<#list check.let()>

Where
<#items as name, value>
  ${name} = ${value}
</#items>
</#list>
<#list check.parameters()>

Parameters
<#items as input>
  ${input.name()} (${input.type()})<#if input.value()??> = ${input.value()}<#else>, required</#if>
<#if input.description()??>
      ${input.description()}
</#if>
</#items>
</#list>
<#if check.advice()??>

Advice
  ${check.advice()}
</#if>
<#sep>

</#list>
