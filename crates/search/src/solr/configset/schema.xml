<?xml version="1.0" encoding="UTF-8"?>
<!-- Solr analyses nothing: every term arrives as it is to be stored. -->
<schema name="pinloft" version="1.7">
  <fieldType name="terms" class="solr.StrField" stored="false" docValues="false" multiValued="true"/>
  <fieldType name="string" class="solr.StrField" stored="false" docValues="false"/>
  <fieldType name="column" class="solr.LongPointField" indexed="false" stored="false" docValues="true"/>

  <uniqueKey>id</uniqueKey>
  <field name="id" type="string" required="true" stored="true" docValues="true"/>
  <field name="_version_" type="column"/>
  <field name="state" type="string" indexed="false" stored="true"/>
  <field name="edition" type="string"/>
  <field name="witness" type="string"/>
  <field name="audience" type="terms"/>
  <field name="object" type="column"/>
  <field name="time" type="column"/>
  <dynamicField name="score_*" type="column"/>
  <dynamicField name="terms_*" type="terms"/>
</schema>
