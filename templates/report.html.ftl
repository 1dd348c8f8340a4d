<#-- The whole report in one file. It reads without its script, which adds search, filters and shared raw output. -->
<#include "phrases.ftl">
<#include "charts.html.ftl">
<#assign signs = {"passed": "✓", "warned": "!", "failed": "✕", "unknown": "?", "unreachable": "∅", "blocked": "–", "skipped": "·", "in use": "●"}>
<#function kind it><#return it.inUse()?then("in use", it.status().label())></#function>
<#function css label><#return label?replace(" ", "-")></#function>
<#macro grid id title note content>
<#if content.rows()?has_content>
<section id="${id}">
<h2>${title}</h2>
<p class="muted">${note}</p>
<div class="scroll"><table class="grid">
<thead><tr><th>${t("host")}<#list content.columns() as column><th>${column}</#list></thead>
<tbody>
<#list content.rows() as row>
<tr data-host="${row.host()}"><th>${row.host()}<#list content.columns() as column><#if row.cells()[column]??><#local cell = row.cells()[column]><td class="${css(kind(cell))}"<#if cell.detail()?has_content> title="${cell.detail()}"</#if>><#if cell.status().label() != "passed" || !cell.text()?has_content>${signs[kind(cell)]} </#if>${cell.text()}<#else><td></#if></#list>
</#list>
</tbody></table></div>
</section>
</#if>
</#macro>
<#macro output block named>
<details class="output"<#if outputs.isFirst(block)> id="output-${block.id()}"><summary>${t("Raw output")}<#if named> <code>${block.command()?truncate_c(100, "…")}</code></#if></summary><pre>${block.text()?has_content?then(block.text(), t("(no output)"))}</pre><#else> data-same="output-${block.id()}"><summary>${t("Raw output")}</summary><a href="#output-${block.id()}">${t("The same as above")}</a></#if></details>
</#macro>
<!DOCTYPE html>
<html lang="${lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${scriptHash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${headline.word()}${headline.marks()} · ${run.playbook()}</title>
<style>${style?no_esc}</style>
</head>
<body>
<header class="${headline.status().label()}">
<h1>${headline.word()}${headline.marks()}</h1>
<p id="verdict">${headline.detail()?remove_beginning(": ")?remove_beginning("：")}</p>
<p class="muted">${run.playbook()} · ${t("Run {}", run.id())} · ${moment(run.started())} · checkrun ${version}<#if run.replayOf()??> · ${replayNote(run)}</#if><#if run.rerunOf()??> · ${rerunNote(run)}</#if></p>
</header>
<nav hidden>
<input id="search" type="search" placeholder="${t("Search hosts, checks and findings")}" aria-label="${t("Search hosts, checks and findings")}">
<#list ["failed", "unreachable", "unknown", "in use", "blocked", "warned", "passed", "skipped"] as label>
<#assign count = hosts?filter(host -> kind(host) == label)?size>
<#if count gt 0><button class="${css(label)}" data-filter="${css(label)}" aria-pressed="false">${t(label)} <b>${count}</b></button></#if>
</#list>
<button id="theme" aria-label="${t("Light or dark")}" title="${t("Light or dark")}">◐</button>
</nav>
<main>
<p id="nothing" hidden>${t("Nothing matches.")}</p>
<section id="hosts">
<h2>${t("Hosts by stage")}</h2>
<div class="scroll"><table class="grid">
<thead><tr><th>${t("host")}<#list run.stages() as stage><th title="${stage.id()}">${stage.name()}</#list><th>${t("ready")}</thead>
<tbody>
<#list hosts as host>
<tr data-host="${host.name()}" data-kind="${css(kind(host))}"><th>${host.name()}<#list run.stages() as stage><#assign status = host.stages()[stage.id()] label = (host.inUse() && status.isProblem())?then("in use", status.label())><td class="${css(label)}">${t(label)}</#list><td<#if host.reason()??> title="${host.reason()}"</#if>>${readiness(host)}<#if host.ageS() gt 0>, ${t("{} ago", age(host.ageS()))}</#if>
</#list>
</tbody></table></div>
</section>
<#list reasonings>
<section id="rulings">
<h2>${t("Retests")}</h2>
<table><tbody>
<#items as one>
<tr data-text><td><span class="tag ${tone(one)}">${answers[one.answer().label()]}</span><td><#if one.hosts()?has_content>${one.hosts()[0..*64]?join(", ")}<#if one.hosts()?size gt 64> …</#if><#else>${one.stage()}</#if><td>${one.reason()}
</#items>
</tbody></table>
</section>
</#list>

<#if causes?has_content>
<section id="findings">
<h2>${t("Findings")}</h2>
<#list causes as cause>
<details class="cause"<#if cause?index lt 3 && cause.status().isProblem()> open</#if>>
<summary><span class="tag ${css(cause.kind())}">${t(cause.kind())}</span> <b>${t("{}: {}", hostCount(cause.cases()?size), cause.message()?truncate_c(300, "…"))}</b> <span class="muted">${cause.stage()}/${cause.check()}<#if cause.name() != cause.check()> · ${cause.name()}</#if></span></summary>
<#list cause.advice() as advice><p class="advice"><b>${t("advice")}</b> ${advice}</p></#list>
<div class="cases">
<#list cause.cases() as host, cases>
<details data-host="${host}"<#if cause.cases()?size == 1> open</#if>><summary><b>${host}</b> ${cases[0].finding().summary()?truncate_c(200, "…")}<#if cases?size gt 1> <span class="muted">${t("and {} more", cases?size - 1)}</span></#if></summary>
<#list cases[0..*64] as case><#assign finding = case.finding()>
<#if cases?size gt 1 || finding.summary()?length gt 200><p>${finding.summary()}</p></#if>
<#if finding.expected()??><p class="muted">${t("expected")} <code>${finding.expected()}</code> ${t("observed")} <code>${finding.observed()!""}</code></p></#if>
<#if finding.waiver()??><p>${waivedBy(finding.waiver())}</p></#if>
<#if case?is_last || cases[case?index + 1].result().key().toString() != case.result().key().toString()>
<#assign result = case.result()>
<#if outputs.of(result)??>
<#if result.repeat()??><p class="muted">${t(result.inContainer()?then("repeat on {}, in the container:", "repeat on {}:"), result.ranOn())}</p><pre>${result.repeat()}</pre></#if>
<#list outputs.of(result) as block><@output block block.command() != result.command()!""/></#list>
<#else>
<p class="muted">${t("For its command and output, add --limit {} to checkrun report.", host)}</p>
</#if>
</#if>
</#list>
</details>
</#list>
</div>
</details>
</#list>
</section>
</#if>
<#include "pairs.html.ftl">
<div class="pair">
<@grid "cards" t("Cards") t("A tick means that no finding names the card. Point at a cell for its model and serial number.") cards/>
<@grid "links" t("Links") t("Each card's links that are up, of those that it should have.") links/>
</div>
<#if curves?has_content>
<section id="sizes">
<h2>${t("Bandwidth against message size")}</h2>
<div class="charts"><#list curves as curve><@sizeChart curve/></#list></div>
</section>
</#if>
<#if spreads?has_content>
<section id="spread">
<h2>${t("Bandwidth across hosts")}</h2>
<div class="charts"><#list spreads as spread><@hostChart spread/></#list></div>
</section>
</#if>
<section id="checks">
<h2>${t("All checks")}</h2>
<table>
<thead><tr><th>${t("Check")}<th>${t("Pass criterion")}<th>${t("Result")}<th>${t("Observed")}</thead>
<tbody>
<#list checks as check>
<tr data-text><th>${check.stage()}/${check.check()}<td>${check.name()}<td><#list check.counts() as status, count><span class="tag ${status}">${t(status)} ${count}</span> </#list><td>${check.measures()?join("; ")}
</#list>
</tbody></table>
</section>
<#if versions?has_content>
<section id="versions">
<h2>${t("Versions and settings")}</h2>
<table><tbody>
<#list versions as name, values>
<tr data-text><th>${name}<td><#list values as value, names><#if value?index lt 12><div><code>${value}</code> <span class="muted">${some(names)}</span></div><#elseif value?is_last>${t("and {} more", values?size - 12)}</#if></#list>
</#list>
</tbody></table>
</section>
</#if>
</main>
<script type="module">${script?no_esc}</script>
</body>
</html>
