# The same rows, written again and again: however long it runs, the live data stays a megabyte.
name: {en: Overwrites, zh: 反复覆盖写入}
duration: 600s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'accounts', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: updates
    clients: 20
    rate: 4000/s
    mix: {put: 80, get: 20}
    value_size: 100
    fields: {id: "uniform(1, 10000)"}
    key: "{hex(crc32(id), 8)}"
expect:
  - lost_writes == 0
