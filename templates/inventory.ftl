<#-- The hosts of an inventory; the first row is the header. -->
<#function widest column><#return rows?map(row -> row[column]?length)?max + 2></#function>
<#assign widths = (0..4)?map(column -> widest(column))>
<#list rows as row>
<#list widths as width>${row[width?index]?right_pad(width)}</#list>${row[5]}
</#list>
${rows?size - 1} host<#if rows?size != 2>s</#if>
