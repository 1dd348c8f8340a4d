<#-- Charts as inline SVG. The plot spans x 44 to 344 and y 20 to 150. -->
<#function n value><#return value?string("0.##")></#function>
<#function y scale value><#return n(150 - 130 * scale.at(value))></#function>
<#function x index count><#return n((count == 1)?then(194, 56 + 276 * index / (count - 1)))></#function>
<#macro axis scale unit>
<text x="44" y="10">${unit}</text>
<#list 0..scale.steps() as i><#local value = i * scale.step()><path class="rule" d="M44 ${y(scale, value)}H344"/><text x="38" y="${y(scale, value)}" dy="4" text-anchor="end">${value?string("0.####")}</text></#list>
</#macro>
<#macro sizeChart curve>
<#local points = curve.points() count = points?size scale = curve.scale() every = (count / 8)?ceiling>
<figure>
<figcaption><b>${curve.check()}</b> <span class="muted">${curve.name()}</span></figcaption>
<svg viewBox="0 0 352 172" role="img" aria-label="${curve.name()}">
<@axis scale "GB/s"/>
<polygon class="band" points="<#list points as point>${x(point?index, count)},${y(scale, point.highest())} </#list><#list points?reverse as point>${x(count - 1 - point?index, count)},${y(scale, point.lowest())} </#list>"/>
<#if curve.hosts() gt 1><polyline class="slowest" points="<#list points as point><#if point.ofSlowest()??>${x(point?index, count)},${y(scale, point.ofSlowest())} </#if></#list>"/></#if>
<polyline class="median" points="<#list points as point>${x(point?index, count)},${y(scale, point.median())} </#list>"/>
<#list points as point>
<circle cx="${x(point?index, count)}" cy="${y(scale, point.median())}" r="3"><title>${point.size()}: ${n(point.median())} GB/s (${n(point.lowest())}–${n(point.highest())})</title></circle>
<#if point?index % every == 0><text x="${x(point?index, count)}" y="166" text-anchor="middle">${point.size()}</text></#if>
</#list>
</svg>
<p class="muted"><#if curve.hosts() gt 1>${t("Solid: the median. Shaded: the range. Dashed: the slowest, {}.", curve.slowest())}<#else>${curve.slowest()}</#if></p>
</figure>
</#macro>
<#macro hostChart spread>
<#local bars = spread.bars() scale = spread.scale() slot = 300 / bars?size wide = (bars?size gt 60)?then([slot, 1]?max, [slot * 0.8, 36]?min)>
<figure>
<figcaption><b>${spread.title()}</b></figcaption>
<svg viewBox="0 0 352 172" role="img" aria-label="${spread.title()}">
<@axis scale spread.unit()/>
<#-- The slowest are drawn last, so that in a large fleet no neighbour covers them. -->
<#list bars?reverse as bar><#local middle = 344 - slot * (bar?index + 0.5)>
<rect class="${bar.status().label()}" x="${n(middle - wide / 2)}" y="${y(scale, bar.value())}" width="${n(wide)}" height="${n(130 * scale.at(bar.value()))}"><title>${bar.host()}: ${n(bar.value())}</title></rect><#if bars?size lte 6><text x="${n(middle)}" y="166" text-anchor="middle">${bar.host()?truncate_c((54 / bars?size)?floor, "…")}</text></#if>
</#list>
</svg>
<p class="muted">${t("Median {}. Slowest: {}.", n(spread.median()) + " " + spread.unit(), bars[0..*3]?map(bar -> bar.host() + " (" + n(bar.value()) + ")")?join(", "))}</p>
</figure>
</#macro>
