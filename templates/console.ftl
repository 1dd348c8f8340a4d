<#-- The summary of a run. Whatever ${} inserts is escaped for a terminal; colours come only from `paint`. -->
<#assign codes = {"passed": "32", "warned": "33", "failed": "1;31", "unknown": "35", "unreachable": "35", "blocked": "2", "skipped": "2"}>
<#macro paint status text><#if colour>${("\x001b[" + codes[status] + "m")?no_esc}${text}${"\x001b[0m"?no_esc}<#else>${text}</#if></#macro>
<#function hang text width><#return text?replace("\n", "\n" + ""?right_pad(width))></#function>
<#function some names>
  <#return (names?size > 6)?then(names[0..4]?join(", ") + " and " + (names?size - 5) + " more", names?join(", "))>
</#function>
<#function count n noun><#return n + " " + noun + (n == 1)?then("", "s")></#function>
<#function names hosts><#return some(hosts?map(host -> host.name()))></#function>
<#assign hosts = run.hosts() ready = hosts?filter(host -> host.ready()) busy = hosts?filter(host -> host.inUse())>
<#assign troubled = hosts?filter(host -> host.status().isProblem())>
<#assign width = (hosts?map(host -> host.name()?length) + [4])?max + 2>
<#function column stage>
  <#return (hosts?map(host -> host.stages()[stage.id()].label()?length) + [stage.id()?length])?max + 2>
</#function>
<#assign columns = run.stages()?map(stage -> column(stage))>

${run.playbook()}<#if run.simulated()> (simulated)</#if>

${"host"?right_pad(width)}<#list run.stages() as stage>${stage.id()?right_pad(columns[stage?index])}</#list>ready
<#-- In a large fleet the hosts that need attention are the point. -->
<#assign rows = (verbose || hosts?size <= 64)?then(hosts, hosts?filter(host -> host.status().label() != "passed"))>
<#list rows as host>
${host.name()?right_pad(width)}<#list run.stages() as stage><#assign label = host.stages()[stage.id()].label()><@paint label label?right_pad(columns[stage?index])/></#list>${host.ready()?then("yes", host.inUse()?then("no, in use", "no"))}
</#list>
<#if (rows?size < hosts?size)>
${count(hosts?size - rows?size, "host")} passed and are not listed; -v shows them.
</#if>
<#if verbose>

Checks
<#list run.results() as result>
  ${result.host()?right_pad(width)}<@paint result.status().label() result.status().label()?right_pad(12)/>${result.stage()}/${result.check()}<#if result.item()?? && (result.item()?is_string || result.item()?is_number)> [${result.item()}]</#if><#if result.command()??>, ${result.durationMs()} ms<#elseif result.notes()?has_content>: ${result.notes()[0]}</#if>
</#list>
</#if>
<#list tables as table>

<#list table as line>
${line}
</#list>
</#list>
<#if measures?has_content || notes?has_content>

Observed
<#list measures as measure>
  ${measure.check()}: ${measure.name()} ${measure.lowest()?string("0.##")}<#if measure.highest() != measure.lowest()> to ${measure.highest()?string("0.##")}</#if><#if measure.unit()?has_content> ${measure.unit()}</#if>
</#list>
<#list notes as note>
  ${note.check()}: ${hang(note.text(), 4)}<#if note.hosts()?size != hosts?size> (${some(note.hosts())})</#if>
</#list>
</#if>
<#list groups as group>
<#assign result = group.result() findings = result.findings()>
<#assign shown = verbose?then(findings, findings[0..*8])>

<@paint result.status().label() result.status().label()?upper_case/> ${some(group.hosts())}: ${result.stage()}/${result.check()}<#if group.item()??> [${group.item()}]</#if><#if result.name() != result.check()> (${result.name()})</#if>
<#list shown as finding>
  - <#if finding.device()?? && !finding.message()?contains(finding.device())>${finding.device()}: </#if>${hang(finding.message(), 4)}
<#if finding.expected()??>
    expected: ${hang(finding.expected(), 14)}
    observed: ${hang(finding.observed()!"", 14)}
</#if>
</#list>
<#if (shown?size < findings?size)>
  - and ${findings?size - shown?size} more; -v shows them
</#if>
<#if result.repeat()??>
  repeat on ${result.ranOn()}<#if result.inContainer()>, in the container</#if>:
    ${hang(result.repeat(), 4)}
</#if>
<#list group.advice() as advice>
  advice: ${hang(advice, 4)}
</#list>
</#list>

Record: ${run.record()}
<#assign status = run.status().label() sim = run.simulated()?then(" (simulated)", "")>
<#if troubled?has_content>
<#assign causes = ["failed", "unreachable", "unknown"]?map(label -> troubled?filter(host -> host.status().label() == label && !host.inUse()))?filter(list -> list?has_content)>
<@paint status "NOT READY"/>${sim}: ${ready?size} of ${count(hosts?size, "host")} ready<#list causes as list>; ${list[0].status().label()}: ${names(list)}</#list><#if busy?has_content>; in use: ${names(busy)}</#if><#if !run.complete()>; the run was cut short</#if>.
<#elseif !run.complete()>
<@paint status "INCOMPLETE"/>${sim}: the run was cut short, so no host is called ready.
<#elseif status == "unknown">
<@paint status "NOT READY"/>${sim}: ${hosts?filter(host -> !host.ready())[0].reason()}.
<#elseif run.partial()>
<@paint status "PARTIAL"/>${sim}: the stages that ran passed<#if status == "warned"> with warnings</#if>, but flags left others out, so no host is called ready.
<#elseif (ready?size < hosts?size)>
<@paint status "READY"/>${sim}: ${ready?size} of ${hosts?size} hosts passed; no check applied to ${names(hosts?filter(host -> !host.ready()))}.
<#else>
<@paint status "READY"/>${sim}: ${(hosts?size == 1)?then(hosts[0].name(), (hosts?size == 2)?then("both", "all " + hosts?size) + " hosts")} passed<#if status == "warned"> with warnings</#if><#if run.singleNode()>, for single-node training only, since the inventory has one host</#if>.
</#if>
