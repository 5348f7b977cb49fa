name: {en: Getting a scan right, zh: 写对一次扫描}
description:
  en: Six common slips with stop rows, prefixes, reversal, filters and batches, each followed by the form that works.
  zh: 结束行、前缀、反向扫描、过滤器和 BATCH 的六种常见错误，每一种后面紧跟正确的写法。
topic: storage
view: data
duration: 30s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'visits', 'f'    # user, day
  %w[u1 u10 u2 u9].each { |user| (1..8).each { |day| put 'visits', "#{user}_0#{day}", 'f:pages', day } }
  create 'clicks', 'f'    # user, 100 - time: the newest row comes first
  (1..5).each { |time| put 'clicks', "u1_#{100 - time}", 'f:time', time }
  create 'events', 'f'
  put_row 'events', 'e1', {'f:type' => 'order', 'f:sku' => 'tea', 'f:price' => 8, 'f:via' => 'app'}
  put_row 'events', 'e2', {'f:type' => 'view', 'f:sku' => 'cup'}
  put_row 'events', 'e3', {'f:sku' => 'pot'}
timeline:
  # Keys sort as bytes, so u10 comes before u2, and before u1_ too.
  - at: 1s
    mark: byte-order
    do: scan 'visits', {FILTER => "RowFilter(=, 'substring:_01')"}
    shows: 'CELL\n u10_01 .*\n u1_01 .*\n u2_01 .*\n u9_01 .*\n4 row'

  # The stop row is left out, so "day 1 to day 7" is six days.
  - {at: 4s, mark: stop-row, do: "scan 'visits', {STARTROW => 'u1_01', STOPROW => 'u1_07'}", shows: 'u1_06 .*\n6 row'}
  - {at: 6s, do: "scan 'visits', {STARTROW => 'u1_01', STOPROW => 'u1_08'}", shows: 'u1_07 .*\n7 row'}

  # A prefix without its separator also takes in u10.
  - {at: 8s, mark: prefix, do: "scan 'visits', {ROWPREFIXFILTER => 'u1'}", shows: 'CELL\n( u10_.*\n){8}( u1_.*\n){8}16 row'}
  - {at: 10s, do: "scan 'visits', {ROWPREFIXFILTER => 'u1_'}", shows: 'CELL\n( u1_.*\n){8}8 row'}

  # A reversed scan starts at the higher key. With inverted time it then gives the oldest rows; forward gives the newest.
  - {at: 12s, mark: reversed, do: "scan 'clicks', {STARTROW => 'u1_', STOPROW => 'u1_~', REVERSED => true}", shows: '^0 row'}
  - at: 13s
    do: scan 'clicks', {STARTROW => 'u1_~', STOPROW => 'u1_', REVERSED => true, LIMIT => 2}
    shows: 'value=1\n.*value=2\n2 row'
  - {at: 14s, do: "scan 'clicks', {STARTROW => 'u1_', STOPROW => 'u1_~', LIMIT => 2}", shows: 'value=5\n.*value=4\n2 row'}

  # A row without the column passes the filter, unless its fifth argument, filterIfMissing, is true.
  - at: 16s
    mark: missing-column
    do: scan 'events', {FILTER => "SingleColumnValueFilter('f', 'type', =, 'binary:order')"}
    shows: 'CELL\n( e1 .*\n){4} e3 .*\n2 row'
  - at: 18s
    do: scan 'events', {FILTER => "SingleColumnValueFilter('f', 'type', =, 'binary:order', true, true)"}
    shows: 'CELL\n( e1 .*\n){4}1 row'

  # A filter is no index: the server still reads every row. Only bounds narrow a scan.
  - {at: 20s, mark: filter-is-no-index, do: "scan 'visits', {FILTER => \"RowFilter(=, 'substring:u9_')\"}", shows: 'CELL\n( u9_.*\n){8}8 row'}
  - {at: 22s, do: "scan 'visits', {ROWPREFIXFILTER => 'u9_'}", shows: 'CELL\n( u9_.*\n){8}8 row'}

  # BATCH cuts rows into pieces, so three rows count as four. Rows for each call are set by CACHE.
  - {at: 24s, mark: batch, do: "scan 'events', {BATCH => 2}", shows: '^4 row'}
  - {at: 26s, mark: caching, do: "scan 'visits', {CACHE => 1}", shows: '^32 row'}
  - {at: 28s, do: "scan 'visits', {CACHE => 100}", shows: '^32 row'}
expect:
  - rows_read_per_result(visits, 20s..22s) == 4
  - rows_read_per_result(visits, 22s..24s) == 1
  - rpcs(scan, 26s..28s) >= 32 and rpcs(scan, 28s..) == 1
