"""Writes the files that are made from the catalog: the dispatcher and the SQL reference."""

from gateledger.schema import installer
from scripts import dispatcher, sql_reference
from scripts.throwaway import throwaway_cluster

if __name__ == "__main__":
    with throwaway_cluster() as cluster, cluster.connect() as connection:
        installer.install(cluster.url())
        dispatcher.FILE.write_text(dispatcher.render(connection))
        sql_reference.PAGE.write_text(sql_reference.render(connection))
