# Solr 10. With no ZK_HOST it runs a ZooKeeper of its own, which is enough for one node.
# ZK_HOST=zk1:2181,zk2:2181,zk3:2181
# After a crash, a node waits this many milliseconds for its old session to end.
ZK_CLIENT_TIMEOUT=15000
SOLR_HOST_BIND=0.0.0.0
SOLR_HOST_ADVERTISE=solr1.example
SOLR_PORT_LISTEN=8983
STOP_PORT=-1
SOLR_HOME=/var/lib/solr/home
SOLR_LOGS_DIR=/var/lib/solr/logs
SOLR_PID_DIR=/var/lib/solr
SOLR_HEAP=4g

# At INFO, and in the request log, Solr records what people search for.
SOLR_LOG_LEVEL=WARN
SOLR_LOGS_REQUESTLOG_ENABLED=false

SOLR_SSL_ENABLED=true
SOLR_SSL_KEY_STORE=/var/lib/solr/server.p12
SOLR_SSL_KEY_STORE_PASSWORD=CHANGE-ME
SOLR_SSL_KEY_STORE_TYPE=PKCS12
SOLR_SSL_TRUST_STORE=/var/lib/solr/ca.p12
SOLR_SSL_TRUST_STORE_PASSWORD=CHANGE-ME
SOLR_SSL_TRUST_STORE_TYPE=PKCS12
