name: {en: "Challenge: telemetry", zh: 挑战：设备遥测}
description:
  en: |
    Design the row key and the table `readings`, with the family `r`, for 200 sensors that each report three small numbers once a second, on four servers.
    Fields: `device`, from sensor-000 to sensor-199; and `time`, in milliseconds.
    Queries: `state`, a device's newest reading; and `history`, its readings of the last ten seconds, which stand for an hour.
  zh: |
    200 个传感器每秒各上报三个数值。请设计行键，并在四台服务器上建表 `readings`（列族 `r`）。
    字段：`device` 从 sensor-000 到 sensor-199；`time` 是毫秒时间戳。
    查询：`state`，某台设备最新的一条读数；`history`，它最近十秒（代表一小时）的读数。
topic: keys
view: keys
duration: 20s
cluster: {servers: 4, profile: classroom}
editable: [setup, workloads.sensors.key]
setup: |
  create 'readings', 'r', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: sensors
    table: readings
    preload: 3000
    rate: 200/s
    during: ..18s
    batch: 4
    fields: {device: "sensor-{pad(seq % 200, 3)}", time: now}
    key: "{device}_{time}"
    columns: {"r:celsius": "{uniform(15, 30)}", "r:humidity": "{uniform(30, 70)}", "r:battery": "{uniform(10, 99)}"}
  - name: dashboard
    table: readings
    rate: 5/s
    mix: {state: 50, history: 50}
    queries:
      state: {given: [device], newest: 1, by: time}
      history: {given: [device], last: 10s, by: time}
timeline:
  - {at: 19s, mark: flush, do: "flush 'readings'"}
expect:
  - that: peak(hottest_server_share(put), 5s) < 48%
    points: 30
    title: {en: Writes are spread over the servers, zh: 写入分散到各台服务器}
  - that: rows_read_per_result(state) < 1.2 and ranges_per_read(state) == 1
    points: 30
    title: {en: A device's state is one read of one row, zh: 查设备的最新状态只需读一次、读一行}
  - that: rows_read_per_result(history) < 1.2
    points: 30
    title: {en: A history reads little more than it returns, zh: 查历史时读取的行数与返回的相当}
  - that: disk_bytes + memstore_bytes < 700KB
    points: 10
    title: {en: The table takes less than 700 KB, zh: 整张表小于 700 KB}
  - that: overwritten_rows == 0
    title: {en: No reading is written over another, zh: 读数之间互不覆盖}
  - that: wrong_answers == 0 and expired_answers == 0 and failed_operations == 0
    title: {en: Every query gets the right answer, zh: 每次查询的结果都正确}
