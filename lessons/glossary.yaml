# The terms that explain themselves on hover, and that `regionlab glossary` prints. `also` lists other spellings.

# The data model
row_key:
  name: {en: row key, zh: 行键}
  also: [rowkey]
  en: The bytes that name a row. Rows are sorted by them, byte by byte, and they are a table's only index.
  zh: 标识一行的字节串。各行按它逐字节排序，它也是表唯一的索引。
column_family:
  name: {en: column family, zh: 列族}
  also: [family, families, column families]
  en: A group of columns that is declared with the table. Each has its own memstore, files and settings.
  zh: 建表时声明的一组列。每个列族有各自的 MemStore、文件和配置。
qualifier:
  name: {en: qualifier, zh: 列限定符}
  also: [列名]
  en: The name of a column within its family. Any put may invent a new one.
  zh: 列族内某一列的名字。任何一次 put 都可以使用新的列名。
cell:
  name: {en: cell, zh: 单元格}
  en: One value, named by row key, family, qualifier and timestamp. Every cell is stored with its whole name.
  zh: 一个值，由行键、列族、列限定符和时间戳共同确定。每个单元格存储时都带着这几部分。
timestamp:
  name: {en: timestamp, zh: 时间戳}
  en: Milliseconds that order a column's versions. The highest wins, whichever arrived last. The server's clock sets it unless the client does.
  zh: 用来给同一列的各版本排序的毫秒数。最大者胜出，与到达先后无关。客户端不指定时，取服务器的时钟。
version:
  name: {en: version, zh: 版本}
  en: One of a column's values over time. A family keeps one, unless VERSIONS says more.
  zh: 同一列在不同时间的取值。列族默认只保留一个，可用 VERSIONS 调大。
delete_marker:
  name: {en: delete marker, zh: 删除标记}
  also: [tombstone, 墓碑, 墓碑标记]
  en: A cell that hides older ones. A delete writes one and removes nothing. It goes when all of a store's files are compacted together.
  zh: 用来遮住较旧数据的特殊单元格。delete 只写入标记，并不移除数据；标记本身要等 Store 的全部文件一起合并时才清除。
ttl:
  name: TTL
  also: [time to live, 生存时间]
  en: How long a family's cells live, counted from their timestamps. Expired cells are hidden at once, and freed by any compaction.
  zh: 列族中单元格的存活时长，从其时间戳算起。过期数据立即不可见，并在任意一次合并时释放。
namespace:
  name: {en: namespace, zh: 命名空间}
  en: A group of tables, like a database in SQL. A table without one is in default.
  zh: 一组表，类似 SQL 中的数据库。未指定时，表属于 default。

# The cluster
region:
  name: {en: region, zh: Region}
  en: A table's rows from a start key up to an end key. One server at a time serves it.
  zh: 表中从起始行键到结束行键的一段连续的行。同一时刻只由一台服务器提供服务。
region_server:
  name: {en: region server, zh: RegionServer}
  also: [regionserver]
  en: The process that serves reads and writes for its regions. It holds their memstores, a WAL and a block cache.
  zh: 为其上各 Region 提供读写服务的进程，持有它们的 MemStore，以及 WAL 和 BlockCache。
master:
  name: {en: master, zh: Master}
  also: [hmaster]
  en: Assigns regions, changes tables and leads recoveries. Reads and writes do not pass through it.
  zh: 负责分配 Region、修改表结构、主导故障恢复。读写请求不经过它。
zookeeper:
  name: ZooKeeper
  also: [coordinator, zk]
  en: Knows which servers are alive, which master is active and where hbase:meta is.
  zh: 记录哪些服务器存活、哪个 Master 是主，以及 hbase:meta 在哪里。
session:
  name: {en: session, zh: 会话}
  en: A process's tie to ZooKeeper, kept by heartbeats. When it expires the process counts as dead, even if it was only slow.
  zh: 进程与 ZooKeeper 之间靠心跳维持的关系。会话一旦过期，该进程即被视为宕机，哪怕它只是变慢了。
meta:
  name: hbase:meta
  also: [meta table, meta 表]
  en: The table that lists every region and its server. Clients look a region up there, and cache the answer.
  zh: 记录每个 Region 及其所在服务器的系统表。客户端从中查到 Region 的位置后会缓存下来。
hdfs:
  name: HDFS
  also: [shared storage, 共享存储]
  en: The file system that all servers share. It keeps three copies of each block, so files outlive any one server.
  zh: 所有服务器共用的文件系统。每个数据块默认有三个副本，因此单台服务器宕机不会丢文件。
datanode:
  name: {en: datanode, zh: DataNode}
  en: The HDFS process that stores blocks on one host's disks, usually beside a region server.
  zh: 在一台主机的磁盘上存放数据块的 HDFS 进程，通常与 RegionServer 部署在一起。
procedure:
  name: {en: procedure, zh: Procedure}
  en: A job of the master, such as a split, done in steps that it logs. A new master carries on from the last one.
  zh: Master 分步执行并逐步记入日志的任务，例如一次分裂。新的 Master 可以从最后一步接着做。
balancer:
  name: {en: balancer, zh: 负载均衡器}
  also: [均衡器]
  en: Moves whole regions between servers, mostly to even their number. It cannot cool a hot region.
  zh: 在服务器之间移动整个 Region，主要是让数量均匀。它无法让热点 Region 降温。
handler:
  name: {en: handler, zh: Handler}
  en: A server's thread that works on one call. When all are busy, calls queue; when the queue is full, they are refused.
  zh: 服务器上处理请求的线程。全部繁忙时请求排队，队列满了则被拒绝。
hbck:
  name: hbck
  en: The check that meta, the master, the servers and the files agree, and that regions leave no hole and do not overlap.
  zh: 检查 meta、Master、服务器和文件是否一致，以及 Region 之间有无空洞或重叠。
rit:
  name: {en: region in transition, zh: RIT}
  also: [regions in transition]
  en: A region that is being opened, closed, split or merged. It serves nothing meanwhile, so one that is stuck there is an outage.
  zh: 正在打开、关闭、分裂或合并的 Region。这期间它无法提供服务，卡在这个状态就意味着服务中断。
namenode:
  name: {en: namenode, zh: NameNode}
  en: The process of HDFS that knows every file's name, where its blocks are, and who may write to it.
  zh: HDFS 中负责元数据的进程：记录每个文件的名字、数据块的位置，以及谁有权写入。
locality:
  name: {en: locality, zh: 数据本地性}
  also: [data locality, 本地性, 本地化率]
  en: The share of a region's files that have a copy on its server's own host. A move lowers it, and a major compaction restores it.
  zh: Region 的文件中，在其服务器本机有副本的比例。迁移之后会下降，大合并之后恢复。
coprocessor:
  name: {en: coprocessor, zh: 协处理器}
  en: Your own code, run inside the servers like a trigger or a stored procedure. regionlab does not simulate it.
  zh: 在服务器内部运行的用户代码，类似触发器或存储过程。regionlab 不模拟它。
phoenix:
  name: Phoenix
  en: A layer that gives HBase SQL and secondary indexes. regionlab does not simulate it.
  zh: 为 HBase 提供 SQL 和二级索引的上层组件。regionlab 不模拟它。

# Writing
wal:
  name: WAL
  also: [write-ahead log, write ahead log, hlog, 预写日志]
  en: The write-ahead log in HDFS, shared by a server's regions. An edit goes there before the memstore, and is replayed after a crash.
  zh: HDFS 上的预写日志，由一台服务器的各 Region 共用。修改先写入它，再写 MemStore；宕机后靠回放它来恢复。
memstore:
  name: {en: memstore, zh: MemStore}
  en: A store's recent writes, sorted, in memory. A flush turns them into a store file.
  zh: 一个 Store 最近写入的数据，在内存中保持有序。刷写后成为 HFile。
flush:
  name: {en: flush, zh: 刷写}
  en: Writing a memstore out as a new store file. Its edits then no longer need the WAL.
  zh: 把 MemStore 写成一个新的 HFile。此后这些修改不再依赖 WAL。
store:
  name: {en: store, zh: Store}
  en: 'One family within one region: a memstore and some store files.'
  zh: 一个 Region 中的一个列族：由一个 MemStore 和若干 HFile 组成。
store_file:
  name: {en: store file, zh: HFile}
  also: [storefile]
  en: A sorted file of cells in HDFS, with an index and a Bloom filter. It never changes; compactions replace it.
  zh: HDFS 上有序存放单元格的文件，带有索引和布隆过滤器。写成后不再修改，只会被合并替换。
durability:
  name: {en: durability, zh: 持久化级别}
  en: How far an edit gets before the client is answered. SYNC_WAL, the default, waits for the datanodes; ASYNC_WAL and SKIP_WAL do not.
  zh: 回复客户端之前，修改要写到哪一步。默认的 SYNC_WAL 会等待 DataNode 确认，ASYNC_WAL 和 SKIP_WAL 则不等。
sequence_id:
  name: {en: sequence id, zh: 序列号}
  en: The number of an edit within its region. Files record the highest that they hold, so a replay knows what to skip.
  zh: 一条修改在其 Region 内的编号。文件会记下所含的最大编号，回放时据此跳过已落盘的修改。
back_pressure:
  name: {en: back-pressure, zh: 背压}
  also: [write stall, 写阻塞, 写入阻塞]
  en: Slowing or refusing writes until flushes and compactions have caught up.
  zh: 在刷写和合并跟上之前，拖慢或拒绝写入。
bulk_load:
  name: {en: bulk load, zh: BulkLoad}
  also: [bulkload, 批量导入]
  en: Writing store files outside the cluster and handing them to the regions. It bypasses the WAL and the memstore.
  zh: 在集群之外生成 HFile，再交给各 Region。不经过 WAL 和 MemStore。
nonce:
  name: {en: nonce, zh: Nonce}
  en: A random number sent with an increment, by which the server recognises a retry and does not count twice.
  zh: 随自增请求发送的随机数。服务器据此识别重试，避免重复累加。
lsm:
  name: {en: LSM tree, zh: LSM 树}
  also: [lsm]
  en: 'Storage that never updates in place: it sorts writes in memory, flushes them to new files, and merges those later.'
  zh: 从不原地修改的存储结构：写入先在内存中排序，再刷写成新文件，之后再合并。
mvcc:
  name: MVCC
  also: [read point, 多版本并发控制]
  en: How reads need no locks. Each write has a number, and a read sees only the writes that were complete when it began.
  zh: 读请求无需加锁的原因：每次写入都有编号，读请求只能看到它开始时已经完成的写入。
row_lock:
  name: {en: row lock, zh: 行锁}
  en: What gives a row to one increment, append or check-and-put at a time. Plain puts share it, and reads take none.
  zh: 保证同一时刻只有一个 increment、append 或 checkAndPut 操作某一行。普通的 put 共享这把锁，读请求不加锁。

# Reading
block:
  name: {en: data block, zh: 数据块}
  en: 'The piece of a store file that is read and cached at once: 64 KB, unless the family says otherwise.'
  zh: HFile 中读取和缓存的最小单位，默认 64 KB，可按列族设置。
block_cache:
  name: {en: block cache, zh: BlockCache}
  also: [blockcache, 块缓存]
  en: A server's memory for blocks that were read lately. A big scan can push the useful ones out.
  zh: 服务器用来存放最近读过的数据块的内存。一次大范围扫描可能把常用的块挤出去。
bloom_filter:
  name: {en: Bloom filter, zh: 布隆过滤器}
  also: [bloomfilter, 布隆]
  en: A file's summary of its rows, which answers "not here" or "maybe". It spares gets from reading files, but not range scans.
  zh: 文件中对所含行的摘要，只回答“肯定没有”或“可能有”。它能让 get 少读文件，对范围扫描无效。
scanner:
  name: {en: scanner, zh: Scanner}
  also: [扫描器]
  en: A scan's place on a server, kept between calls. Its lease ends if the client stays silent for too long.
  zh: 一次扫描在服务器上的游标，在多次调用之间保留。客户端太久不来取数，租约就会过期。
stop_row:
  name: {en: stop row, zh: 结束行}
  also: [stoprow]
  en: The key at which a scan ends. That row itself is left out.
  zh: 扫描到此为止的行键。该行本身不包含在结果中。
p99:
  name: p99
  en: The latency that 99 in 100 operations stay within. It shows queues and pauses that an average hides.
  zh: 99% 的操作不会超过的延迟。平均值掩盖的排队和停顿，在它上面看得出来。

# Upkeep
compaction:
  name: {en: compaction, zh: 合并}
  en: Merging some of a store's files into one, so that reads open fewer.
  zh: 把一个 Store 的若干文件归并成一个，使读取时要打开的文件更少。
minor_compaction:
  name: {en: minor compaction, zh: Minor Compaction}
  also: [小合并]
  en: A compaction of a few neighbouring files of like size. Unless it happens to take them all, it keeps delete markers.
  zh: 只合并大小相近的几个相邻文件。除非恰好选中了全部文件，否则会保留删除标记。
major_compaction:
  name: {en: major compaction, zh: Major Compaction}
  also: [大合并]
  en: A compaction of all of a store's files. It drops delete markers too, and costs much I/O.
  zh: 合并一个 Store 的全部文件。它连删除标记也一并清除，I/O 开销很大。
split:
  name: {en: split, zh: 分裂}
  en: One region becoming two daughters, near the middle of its largest file. No data is copied until they compact.
  zh: 一个 Region 在其最大文件的中点附近一分为二。子 Region 合并之前，不复制任何数据。
reference:
  name: {en: reference file, zh: 引用文件}
  en: A tiny file that stands for the top or bottom half of the parent's store file. A region that has one cannot split.
  zh: 指向父 Region 某个 HFile 上半或下半部分的小文件。还有引用文件的 Region 不能再分裂。
snapshot:
  name: {en: snapshot, zh: 快照}
  en: A list of a table's store files at some moment. It copies nothing, and keeps those files from being deleted.
  zh: 某一时刻表的 HFile 清单。它不复制数据，只是让这些文件不被删除。
write_amplification:
  name: {en: write amplification, zh: 写放大}
  en: Bytes written to disk for each byte that clients wrote. Every compaction adds to it.
  zh: 客户端每写入一个字节，实际写盘的字节数。每次合并都会使它增大。
read_amplification:
  name: {en: read amplification, zh: 读放大}
  en: How many files a read has to look in.
  zh: 一次读取需要查看多少个文件。
space_amplification:
  name: {en: space amplification, zh: 空间放大}
  en: Bytes stored for each byte that can still be read. Old versions and deleted cells make the difference.
  zh: 每个仍可读到的字节实际占用的存储。多出的部分是旧版本和已删除的数据。

# Keys
hot_spot:
  name: {en: hot spot, zh: 热点}
  also: [hotspot]
  en: A narrow range of keys that takes most of the requests, so that one server works while the others idle.
  zh: 承受了大部分请求的一小段行键范围，结果是一台服务器忙碌，其余的空闲。
hash:
  name: {en: hash, zh: 哈希}
  also: [散列]
  en: A number computed from a field. In front of a key it scatters different values, and keeps the rows of one value together.
  zh: 由某个字段算出的数，也叫散列。放在行键开头，能把不同的值打散，同一个值的行则仍然相邻。
salt:
  name: {en: salt, zh: 加盐}
  also: [salting, 盐值]
  en: A short prefix that deals neighbouring keys into buckets. Writes spread, and a range read must visit every bucket.
  zh: 给行键加一个短前缀，把相邻的键分到不同的桶里。写入因此分散，但范围读取要访问每个桶。
presplit:
  name: {en: pre-splitting, zh: 预分区}
  also: [pre-split, presplit]
  en: Creating a table with several regions. It helps only if the split points match the keys that come.
  zh: 建表时就划分出多个 Region。只有分区点与实际的行键分布相符时才有用。
split_point:
  name: {en: split point, zh: 分裂点}
  also: [split key, 分区点, 分割点]
  en: The key at which one region ends and the next begins. N of them make N + 1 regions.
  zh: 一个 Region 结束、下一个开始处的行键。预分区时也叫分区点，N 个点得到 N + 1 个 Region。
inverted_time:
  name: {en: inverted time, zh: 倒序时间戳}
  also: [inverted timestamp, reversed timestamp, 倒序时间]
  en: The largest long minus the time. In a key it sorts the newest row first.
  zh: 用 long 的最大值减去时间。放进行键，最新的行就排在最前面。
secondary_index:
  name: {en: secondary index, zh: 二级索引}
  also: [index table, 索引表]
  en: Another table, keyed by what is looked up, that points at the rows. The application writes both, and not atomically.
  zh: 以查询条件为行键、指向主表的另一张表。两张表都由应用来写，二者之间没有原子性。

# Failure
fencing:
  name: {en: fencing, zh: WAL 隔离}
  en: Locking a server that is thought dead out of its WAL, so that it can commit nothing more if it wakes.
  zh: 禁止被判定宕机的服务器再写它的 WAL。即使它醒来，也无法再提交任何写入。
lease:
  name: {en: lease, zh: 租约}
  en: 'A right that lapses or can be taken back: a writer''s to its HDFS file, or a client''s to its scanner.'
  zh: 会到期或可被收回的使用权，例如写入者对 HDFS 文件的租约、客户端对 Scanner 的租约。
wal_splitting:
  name: {en: WAL splitting, zh: WAL 切分}
  also: [log splitting, split wal, split a wal, splitting a wal, logs are split, file to split, files to split, 切分 wal]
  en: Sorting a dead server's WAL into a recovered.edits file for each region.
  zh: 把宕机服务器的 WAL 按 Region 归类，分别写成 recovered.edits 文件。
replay:
  name: {en: replay, zh: 回放}
  also: [wal replay, wal 回放]
  en: Applying a region's logged edits that no store file holds, before it opens on its new server.
  zh: Region 在新服务器上线之前，重新应用日志中那些 HFile 里没有的修改。
gc_pause:
  name: {en: GC pause, zh: GC 停顿}
  en: The whole JVM standing still to collect garbage. Heartbeats stop too, so a long one looks like death.
  zh: JVM 为回收垃圾而整体暂停。心跳也随之停止，因此长时间的停顿与宕机无异。
retry_storm:
  name: {en: retry storm, zh: 重试风暴}
  en: All of a client's threads retrying calls that cannot succeed, so that those which could must wait too.
  zh: 客户端的所有线程都在重试注定失败的请求，本可成功的请求也只能排队。
cap:
  name: {en: CAP theorem, zh: CAP 定理}
  en: In a partition, a system must give up consistency or availability. HBase gives up availability, since a region has one server and waits for the next.
  zh: 发生网络分区时，一致性和可用性只能二选一。HBase 放弃的是可用性：一个 Region 只由一台服务器负责，出了故障就要等别的服务器接手。

# The simulator
seed:
  name: {en: seed, zh: 随机种子}
  en: The number from which all of a run's chance comes. The same scenario and seed give the same run.
  zh: 一次运行中所有随机性的来源。场景和种子相同，运行结果就完全相同。
digest:
  name: {en: digest, zh: 摘要}
  en: A fingerprint of every step of a run. Equal digests mean the same run.
  zh: 一次运行全部步骤的指纹。摘要相同，即为同一次运行。
