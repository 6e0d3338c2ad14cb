-- Run on each MySQL host while it is writable, with the same password everywhere.
-- Outside the binary log, so that neither host has a transaction that the other lacks.
SET sql_log_bin = 0;
CREATE USER pinloft IDENTIFIED BY 'CHANGE-ME' REQUIRE SSL;
GRANT ALL ON `%db_____`.* TO pinloft;
GRANT ALL ON `%directory`.* TO pinloft;
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO pinloft;
GRANT REPLICATION_SLAVE_ADMIN, SYSTEM_VARIABLES_ADMIN ON *.* TO pinloft;
-- To clone a standby, and to clear its relay log.
GRANT BACKUP_ADMIN, CLONE_ADMIN, RELOAD ON *.* TO pinloft;
