# The order to enable the table is never carried out, so healing has to give it again.
seed: 2194
duration: 5.3s
cluster: {servers: 2, masters: 2, profile: classroom}
config:
  hbase.table.sanity.checks: false
  hbase.hregion.memstore.flush.size: 12k
  hbase.client.retries.number: 4
  regionlab.cost.procedure.step: 5ms
  regionlab.cost.process.start: 50ms
setup:
  - "create 't', {NAME => 'a', DATA_BLOCK_ENCODING => 'FAST_DIFF'}, {NAME => 'b', VERSIONS => 3}, SPLITS => ['300', '600']"
workloads:
  - name: app
    table: t
    clients: 3
    rate: 60/s
    key: "{pad(random(4) * 250, 3)}"
    mix: {scan: 1, delete: 3}
timeline:
  - {at: 5s, do: "disable 't'; enable 't'", may_fail: true}
  - {when: procedure_step, where: {procedure: DisableTableProcedure, step: SET_DISABLED_TABLE_STATE}, do: "expire_session active_master"}
