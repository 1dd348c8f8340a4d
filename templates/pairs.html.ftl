<#-- Who met whom. -->
<#function outcome trial>
  <#return t("round {}", trial.round()) + ": " + t(trial.status().label()) + trial.check()???then(" (" + trial.check() + ")", "") + trial.rate()???then(", " + trial.rate().value()?string("0.#") + " " + trial.rate().unit(), "")>
</#function>
<#list matrices as matrix>
<section class="matrix">
<h2>${t("Who met whom: {}", matrix.stage())}</h2>
<#if matrix.left() gt 0><p class="muted">${t("{} are not shown. Pairs that went wrong come first.", hostCount(matrix.left()))}</p></#if>
<#if matrix.hosts()?has_content>
<div class="scroll"><table class="grid">
<thead><tr><th><#list matrix.hosts() as host><th><span>${host}</span></#list></thead>
<tbody>
<#list matrix.hosts() as host>
<tr data-host="${host}"><th>${host}<#list matrix.hosts() as other><#assign met = matrix.between(host, other)><#if met?has_content><#assign wrong = met?filter(trial -> trial.wentWrong()) shown = wrong?has_content?then(wrong[0], met[0])><td class="${shown.status().label()}" title="${host} + ${other}; ${met?map(trial -> outcome(trial))?join("; ")}"><#if shown.rate()??>${shown.rate().value()?string("0")}<#else>${signs[shown.status().label()]}</#if><#else><td class="skipped"></#if></#list>
</#list>
</tbody></table></div>
</#if>
<#list matrix.groups()>
<div class="scroll"><table><tbody>
<#items as trial>
<tr data-text><td><span class="tag ${trial.status().label()}">${hostCount(trial.members()?size)}</span><td>${some(trial.members())}<td>${outcome(trial)}
</#items>
</tbody></table></div>
</#list>
</section>
</#list>
