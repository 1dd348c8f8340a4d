<#-- checkrun diff. -->
<#macro side label run>${label} ${run.id()}  ${run.playbook()}: ${run.status().label()}<#if run.simulated()> (simulated)</#if><#if run.replayOf()??> (a replay of ${run.replayOf()})</#if>
</#macro>
<#macro part title changes>
<#if changes?has_content>

${title}
<#local hosts = changes?map(change -> width(change.host()))?max + 2 names = changes?map(change -> width(change.what()))?max + 2>
<#list changes as change>
  ${pad(change.host(), hosts)}${pad(change.what(), names)}${change.before()!"(absent)"} -> ${change.after()!"(absent)"}<#if change.note()??>  (${change.note()?replace("\n", " ")})</#if>
</#list>
</#if>
</#macro>
<@side "from" it.before()/>
<@side "to  " it.after()/>
<@part "Verdicts" it.hosts()/>
<#-- A stage that was blocked in one run follows from the verdict. -->
<@part "Checks" it.checks()?filter(change -> change.note()?? || ![change.before()!"", change.after()!""]?seq_contains("blocked"))/>
<@part "Versions and settings" it.versions()/>
<@part "Cards" it.cards()/>
<@part "Metrics" it.metrics()/>
<#if !(it.hosts() + it.checks() + it.versions() + it.cards() + it.metrics())?has_content>

Nothing has changed.
</#if>
