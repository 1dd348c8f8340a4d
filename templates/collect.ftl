<#-- The listing of checkrun collect. What differs between hosts comes first. -->
<#assign fleet = run.hosts()?size gt 1, width = settings?map(setting -> setting.name()?length)?max + 2>
<#function few hosts>
  <#return (verbose || hosts?size lte 6)?then(hosts?join(", "), hosts[0..4]?join(", ") + " and " + (hosts?size - 5) + " more")>
</#function>
<#function shown reading>
  <#local value = (reading.value()!"(unreadable)")>
  <#return (value == "absent")?then("(absent)", value) + reading.expected()???then("  <- " + gate?then("expected", "recommended") + ": " + reading.expected(), "")>
</#function>
<#macro row setting>
<#list (verbose || setting.differs())?then(setting.values(), setting.values()[0..*8]) as reading>
${reading.expected()???then("!", " ")} ${reading?is_first?then(setting.name(), "")?right_pad(width)}${shown(reading)}<#if setting.values()?size gt 1>  [${few(reading.hosts())}]</#if>
</#list>
<#if !verbose && !setting.differs() && setting.values()?size gt 8>
  ${""?right_pad(width)}and ${setting.values()?size - 8} more values
</#if>
</#macro>
<#assign read = settings?filter(setting -> setting.values()?has_content), differing = read?filter(setting -> setting.differs())>
<#if differing?has_content>
Differs between hosts
<#list differing as setting><@row setting/></#list>

</#if>
<#if read?has_content>
${differing?has_content?then("Other settings", fleet?then("Settings, on which the hosts that were read agree", "Settings of " + run.hosts()[0].name()))}
<#list read?filter(setting -> !setting.differs()) as setting><@row setting/></#list>

</#if>
<#if remarks?has_content>
Remarks
<#list remarks as message, hosts>
  ${few(hosts?sequence)}: ${message}
</#list>

</#if>
<#assign departing = read?filter(setting -> setting.values()?filter(reading -> reading.expected()??)?has_content)>
<#assign good = run.hosts()?filter(host -> host.status().holds())>
Record: ${run.record()}
${gate?then(run.status().holds()?then("PASSED", "NOT PASSED"), run.status().holds()?then("LISTED", "NOT ALL LISTED"))}<#if run.simulated()> (simulated)</#if>: <#rt>
${good?size} of ${run.hosts()?size} host<#if fleet>s</#if><#if gate> met the baseline</#if><#if !run.complete()>; the run was cut short</#if><#t>
<#list ["failed", "unknown", "unreachable", "blocked"] as status>
<#assign names = run.hosts()?filter(host -> host.status().label() == status)?map(host -> host.name())>
<#if names?has_content>; ${status}: ${few(names)}</#if><#t>
</#list>
<#if departing?has_content>; off the <#if !gate>recommended </#if>baseline: ${few(departing?map(setting -> setting.name()))}</#if>.
