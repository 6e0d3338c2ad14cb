<?xml version="1.0" encoding="UTF-8"?>
<!-- No caches: every write opens a new searcher, which would empty them. -->
<config>
  <luceneMatchVersion>10.0</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <updateHandler class="solr.DirectUpdateHandler2">
    <updateLog>
      <!-- The default, FLUSH, loses acknowledged writes when the machine loses power. -->
      <str name="syncLevel">FSYNC</str>
    </updateLog>
    <!-- Bounds the log that a restart replays. -->
    <autoCommit>
      <maxTime>15000</maxTime>
      <openSearcher>false</openSearcher>
    </autoCommit>
    <!-- Each write asks for its own soft commit. This is for a replica that missed one. -->
    <autoSoftCommit>
      <maxTime>5000</maxTime>
    </autoSoftCommit>
  </updateHandler>
  <requestHandler name="/select" class="solr.SearchHandler">
    <lst name="defaults">
      <str name="indent">false</str>
    </lst>
    <arr name="components">
      <str>query</str>
    </arr>
  </requestHandler>
</config>
