<#-- Wording that the reports share. t() gives a phrase in the reader's language. -->
<#function some names>
  <#return (names?size > 6)?then(t("{} and {} more", names[0..4]?join(", "), names?size - 5), names?join(", "))>
</#function>
<#function hostCount n><#return t((n == 1)?then("{} host", "{} hosts"), n)></#function>
<#function waivedBy waiver><#return t("waived until {}: {}", waiver.expires(), waiver.reason())></#function>
<#function readiness host><#return host.ready()?then(t("yes"), host.inUse()?then(t("no, in use"), t("no")))></#function>
<#function moment time><#return time?keep_before(".")?remove_ending("Z")?replace("T", " ") + " UTC"></#function>
<#function replayNote run><#return t("A replay of run {}: no host was touched.", run.replayOf())></#function>
<#function age seconds>
  <#return (seconds lt 120)?then(t("{} s", seconds), (seconds lt 7200)?then(t("{} min", (seconds / 60)?round), t("{} h", (seconds / 3600)?round)))>
</#function>
<#function rerunNote run>
  <#return t("A rerun of {}: {} tested now, and the others keep their earlier results.", run.rerunOf(), hostCount(run.hosts()?filter(host -> host.ageS() == 0)?size))>
</#function>
<#assign answers = {"node": t("this node"), "link": t("this link"), "flaky": t("flaky"), "undetermined": t("undetermined"), "cleared": t("cleared"), "switch": t("a switch"), "fabric": t("the fleet")}>
<#function tone ruling><#return {"cleared": "passed", "undetermined": "unknown"}[ruling.answer().label()]!"failed"></#function>
