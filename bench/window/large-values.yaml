# Values of a megabyte, in memstores, WALs, store files and the console.
name: {en: Large values, zh: 大值}
duration: 20s
cluster: {servers: 3, profile: classroom}
config: {hbase.hregion.memstore.flush.size: 16MB, hbase.hregion.max.filesize: 1GB}
setup: |
  create 'events', 'cf', {NUMREGIONS => 3, SPLITALGO => 'HexStringSplit'}
  put 'events', 'long', 'cf:v', 'x' * 1_000_000
workloads:
  - {name: photos, preload: 60, rate: 20/s, value_size: 1MB}
timeline:
  - {at: 0s, do: "get 'events', 'long'"}
  - {at: 1s, do: "crash 'rs2'"}
  - {every: 100ms, do: "puts 'tick'"}
