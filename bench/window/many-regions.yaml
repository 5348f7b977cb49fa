# The largest cluster that the window is meant to bear, with a tenth of it crashing.
name: {en: Two hundred servers, zh: 两百台服务器}
duration: 20s
cluster: {servers: 200, profile: classroom}
setup: |
  create 'events', 'cf', {NUMREGIONS => 20000, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: clicks, clients: 200, rate: 5000/s, mix: {put: 80, get: 20}}
timeline:
  - {at: 1s, do: "(1..20).each { |n| crash \"rs#{n * 10}\" }"}
