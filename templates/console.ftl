<#-- The summary of a run. Whatever ${} inserts is escaped for a terminal; colours come only from `paint`. -->
<#assign codes = {"passed": "32", "warned": "33", "failed": "1;31", "unknown": "35", "unreachable": "35", "blocked": "2", "skipped": "2"}>
<#macro paint status text><#if colour>${("\x001b[" + codes[status] + "m")?no_esc}${text}${"\x001b[0m"?no_esc}<#else>${text}</#if></#macro>
<#function hang text width><#return text?replace("\n", "\n" + ""?right_pad(width))></#function>
<#include "phrases.ftl">
<#assign hosts = run.hosts()>
<#assign first = (hosts?map(host -> width(host.name())) + [4])?max + 2>
<#function column stage>
  <#return (hosts?map(host -> width(t(host.stages()[stage.id()].label()))) + [width(stage.id())])?max + 2>
</#function>
<#assign columns = run.stages()?map(stage -> column(stage))>

${run.playbook()}${headline.marks()}
<#if run.replayOf()??>
${replayNote(run)}
</#if>
<#if run.rerunOf()??>
${rerunNote(run)}
</#if>

${pad(t("host"), first)}<#list run.stages() as stage>${pad(stage.id(), columns[stage?index])}</#list>${t("ready")}
<#-- In a large fleet the hosts that need attention are the point. -->
<#assign rows = (verbose || hosts?size <= 64)?then(hosts, hosts?filter(host -> host.status().label() != "passed"))>
<#list rows as host>
${pad(host.name(), first)}<#list run.stages() as stage><#assign label = host.stages()[stage.id()].label()><@paint label pad(t(label), columns[stage?index])/></#list>${readiness(host)}<#if host.ageS() gt 0>, ${t("{} ago", age(host.ageS()))}</#if>
</#list>
<#if (rows?size < hosts?size)>
${t("{} passed and are not listed; -v shows them.", hostCount(hosts?size - rows?size))}
</#if>
<#if verbose>

${t("Checks")}
<#list run.results() as result>
  ${pad(result.host(), first)}<@paint result.status().label() pad(t(result.status().label()), 12)/><#if result.excused()>(${t("excused")}) </#if>${result.stage()}/${result.check()}<#if result.item()?? && (result.item()?is_string || result.item()?is_number)> [${result.item()}]</#if><#if result.command()??>, ${result.durationMs()} ms<#elseif result.notes()?has_content>: ${result.notes()[0]}</#if>
</#list>
</#if>
<#list tables as table>

<#list table as line>
${line}
</#list>
</#list>
<#if measures?has_content || notes?has_content>

${t("Observed")}
<#list measures as measure>
  ${measure.check()}: ${measure.name()} ${measure.lowest()?string("0.##")}<#if measure.highest() != measure.lowest()>${t(" to ")}${measure.highest()?string("0.##")}</#if><#if measure.unit()?has_content> ${measure.unit()}</#if>
</#list>
<#list notes as note>
  ${note.check()}: ${hang(note.text(), 4)}<#if note.hosts()?size != hosts?size> (${some(note.hosts())})</#if>
</#list>
</#if>
<#list groups as group>
<#assign result = group.result() findings = result.findings()>
<#assign shown = verbose?then(findings, findings[0..*8])>

<@paint result.status().label() t(result.status().label())?upper_case/> ${some(group.hosts())}: ${result.stage()}/${result.check()}<#if group.item()??> [${group.item()}]</#if><#if result.name() != result.check()> (${result.name()})</#if>
<#list shown as finding>
  - ${hang(finding.summary(), 4)}
<#if finding.expected()??>
    ${t("expected")}: ${hang(finding.expected(), 14)}
    ${t("observed")}: ${hang(finding.observed()!"", 14)}
</#if>
<#if finding.waiver()??>
    ${hang(waivedBy(finding.waiver()), 4)}
</#if>
</#list>
<#if (shown?size < findings?size)>
  - ${t("and {} more; -v shows them", findings?size - shown?size)}
</#if>
<#if result.repeat()??>
  ${t(result.inContainer()?then("repeat on {}, in the container:", "repeat on {}:"), result.ranOn())}
    ${hang(result.repeat(), 4)}
</#if>
<#list group.advice() as advice>
  ${t("advice")}: ${hang(advice, 4)}
</#list>
</#list>
<#list verbose?then(reasonings, reasonings[0..*40])>

${t("Retests")}
<#items as one>
  <@paint tone(one) answers[one.answer().label()]/><#if one.hosts()?has_content> (${some(one.hosts())})</#if>: ${one.reason()}
</#items>
<#if !verbose && reasonings?size gt 40>
  ${t("and {} more; -v shows them", reasonings?size - 40)}
</#if>
</#list>

${t("Record")}: ${run.record()}
<@paint headline.status().label() headline.word()/>${headline.marks()}${headline.detail()}
