<#function total outcome><#local sum = 0><#list suites as suite><#local sum += outcome?has_content?then(suite.count(outcome), suite.cases()?size)></#list><#return sum></#function>
<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${run.playbook()}<#if caveat?has_content> (${caveat})</#if>" tests="${total("")}" failures="${total("failure")}" errors="${total("error")}">
<#list suites as suite>
  <testsuite name="${suite.name()}<#if caveat?has_content> (${caveat})</#if>" tests="${suite.cases()?size}" failures="${suite.count("failure")}" errors="${suite.count("error")}" skipped="${suite.count("skipped")}" time="${suite.seconds()?string("0.000")}" timestamp="${run.started()?keep_before(".")?remove_ending("Z")}">
<#list suite.cases() as case>
    <testcase classname="${case.classname()}" name="${case.name()}" time="${case.seconds()?string("0.000")}"><#rt>
<#if case.outcome() == "skipped"><skipped message="${case.message()}"/><#t>
<#elseif case.outcome()?has_content><${case.outcome()} type="${case.type()}" message="${case.message()}">${case.text()}</${case.outcome()}><#t>
<#elseif case.text()?has_content><system-out>${case.text()}</system-out><#t>
</#if></testcase>
</#list>
  </testsuite>
</#list>
</testsuites>
