# As much as the window is meant to show, with a recovery in it.
name: {en: Fifty servers, zh: 五十台服务器}
duration: 50s
cluster: {servers: 50, masters: 2, coordinators: 3, profile: classroom}
setup: |
  create 'events', 'cf', {NUMREGIONS => 2000, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: clicks
    clients: 200
    rate: 20000/s
    mix: {put: 80, get: 15, scan: 5}
    fields: {user: "zipf(1000000, 0.9)"}
    key: "{hex(crc32(user), 4)}_{user}_{seq}"
timeline:
  - {at: 20s, do: "crash 'rs7'"}
