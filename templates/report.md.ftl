<#-- The acceptance table. A ticket has a size limit, so long lists are cut. -->
<#include "phrases.ftl">
# ${run.playbook()}${headline.marks()}

**${headline.word()}**${headline.marks()}${headline.detail()}

${t("Run {}", run.id())}, ${moment(run.started())}<#if run.replayOf()??>. ${replayNote(run)}</#if><#if run.rerunOf()??>. ${rerunNote(run)}</#if>

| ${t("Check")} | ${t("Pass criterion")} | ${t("Result")} | ${t("Problems")} |
|---|---|---|---|
<#list checks as check>
<#assign own = causes?filter(cause -> cause.check() == check.check() && cause.stage() == check.stage())>
| ${check.stageName()} / ${check.check()} | ${check.name()} | <#list check.counts() as status, count><#if ["failed", "unreachable", "unknown"]?seq_contains(status)>**${t(status)} ${count}**<#else>${t(status)} ${count}</#if><#sep>, </#list><#list check.measures() as measure>; ${measure}</#list> | <#list own[0..*3] as cause>${some(cause.hosts())}: ${cause.message()?truncate_c(200, "...")}<#if cause.waived() || cause.inUse()> (${t(cause.kind())})</#if><#sep>; </#list><#if own?size gt 3>; ${t("and {} more", own?size - 3)}</#if> |
</#list>
<#list [run.hosts()?filter(host -> !host.ready() && !host.inUse()), run.hosts()?filter(host -> host.inUse())] as hosts>
<#if hosts?has_content>

## ${hosts?is_first?then(t("Hosts that are not ready"), t("Hosts in use"))}

| ${t("host")} | ${t("Result")} | ${t("Stopped at")} | ${t("Reason")} |
|---|---|---|---|
<#list hosts[0..*100] as host>
| ${host.name()} | ${host.inUse()?then(t("in use"), t(host.status().label()))} | ${host.stoppedAt()!""} | ${(host.reason()!"")?truncate_c(200, "...")} |
</#list>
<#if hosts?size gt 100>

${t("and {} more", hosts?size - 100)}
</#if>
</#if>
</#list>
<#list reasonings[0..*60]>

## ${t("Retests")}

<#items as one>
- **${answers[one.answer().label()]}**<#if one.hosts()?has_content> (${some(one.hosts())})</#if>: ${one.reason()}
</#items>
</#list>
<#if causes?has_content>

## ${t("Findings")}

<#list causes[0..*40] as cause>
<#assign first = cause.cases()?values[0][0] finding = first.finding()>
- **${t(cause.kind())}** ${t("{}: {}", hostCount(cause.cases()?size), cause.message()?truncate_c(500, "..."))} (${cause.check()}: ${some(cause.hosts())})
<#if cause.message() != finding.summary()>
  - ${t("{}: {}", first.result().host(), finding.summary()?truncate_c(500, "..."))}
</#if>
<#if finding.expected()??>
  - ${t("On {}: expected {}, observed {}", first.result().host(), finding.expected(), finding.observed()!"")}
</#if>
<#list cause.waivers()[0..*5] as waiver>
  - ${waivedBy(waiver)}
</#list>
<#-- Nothing can be escaped inside a code span, so it takes only one line of ASCII without a backtick. -->
<#if (first.result().repeat()!"")?matches("[ -_a-~]{1,200}")>
  - ${t("command")}: `${first.result().repeat()?no_esc}`
</#if>
<#list cause.advice()[0..*1] as advice>
  - ${t("advice")}: ${advice}
</#list>
</#list>
<#if causes?size gt 40>
- ${t("and {} more", causes?size - 40)}
</#if>
</#if>
