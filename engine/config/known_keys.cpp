#include "engine/config/known_keys.h"

#include <string_view>

#include "base/strings.h"

namespace regionlab {
namespace {

struct KeyGroup {
  std::string_view prefix;
  std::string_view endings;  // separated by spaces
};

// The keys that HBase 2.6 reads, some that older releases read, and the families of keys of its neighbours.
// clang-format off
constexpr KeyGroup kGroups[] = {
  {"",
   "dfs. fs. ha. hadoop. ipc. mapred. mapreduce. net. phoenix. replication. yarn."},
  {"hbase.",
   "acl. assignment.bootstrap.thread.pool.size assignment.dead.region.metric.chore.interval.msec "
   "assignment.dispatch.wait.queue.max.size assignment.maximum.attempts assignment.retry.immediately.maximum.attempts "
   "assignment.rit.chore.interval.msec assignment.usezk auth. backup. balancer.max.balancing balancer.statusPeriod "
   "balancer.tablesOnMaster balancer.tablesOnMaster.systemTablesOnly block.compressed.size.predicator "
   "block.data.cachecompressed block.data.cacheonread block.max.size.uncompressed blockcache. bucketcache. "
   "bulkload.retries.retryOnIOException bulkload.staging.dir busy.wait.duration busy.wait.multiplier.max "
   "bytebuff.allocator.class canary. cells.scanned.per.heartbeat.check choreservice.initial.pool.size "
   "cleaner.custom.hfiles.pool.size cleaner.directory.sorting cleaner.scan.dir.concurrent.size cluster.distributed "
   "column.max.version compaction.after.bulkload.enable config.read.zookeeper.config constraint.counter "
   "coordinated.state.manager.class coprocessor. crypto. data.umask data.umask.enable defaults.for.version "
   "defaults.for.version.skip dfs.client.read.shortcircuit.buffer.size display.keys dynamic.jars.dir "
   "enable.historical.compaction.files envvars.logging.disabled envvars.logging.skipwords fake.kerberos.principal "
   "favored.assignment.always.assign filesystem.reorder.blocks flush.master.timeoutMillis flush.master.wakeMillis "
   "flush.procedure.enabled flush.procedure.master.threads flush.procedure.region.concurrentTasks "
   "flush.procedure.region.pool.threads flush.procedure.region.timeout flush.procedure.region.wakefrequency "
   "fs.async.create.retries fs.reader.warn.time.ms fs.shutdown.hook.wait fs.tmp.dir fs.wrapper "
   "group.service.for.test.only hash.type hbaseclient.impl hbck. hconnection.meta.lookup.threads.max "
   "hconnection.threads.keepalivetime hconnection.threads.max heap.occupancy.high_water_mark "
   "heap.occupancy.low_water_mark hfile.compaction.discharger.thread.count hfile.drop.behind.compaction "
   "hfile.prefetch.delay hfile.prefetch.delay.variation hfile.quarantine.dir hfile.thread.prefetch "
   "hfilearchiver.per.region.thread.pool.max hfilearchiver.thread.pool.max hlog.open.timeout "
   "hlog.split.failure.retry.interval hlog.split.skip.errors htable.threads.coresize htable.threads.keepalivetime "
   "htable.threads.max http. io. jetty. lease.recovery.dfs.timeout lease.recovery.timeout "
   "loadincremental.fail.if.need.split.hfile loadincremental.threads.max loadincremental.validate.hfile local.dir "
   "localcluster.assign.random.ports locality.inputstream.derive.cache.period locality.inputstream.derive.enabled "
   "locator.meta.replicas.mode locator.meta.replicas.mode.loadbalance.selector log.cleaner.scan.dir.concurrent.size "
   "log.dir log.replay.retries.number log.replay.rpc.timeout lru. manages.zk mapreduce.bulkload.assign.sequenceNumbers "
   "mapreduce.bulkload.by.family master masterless memorylayout.use.unsafe memstore.compaction. "
   "memstore.inmemoryflush.threshold.factor meta.blocksize meta.replica.count meta.replicas.use meta.scanner.caching "
   "meta.versions metrics.showTableName migrate.table.state.from.zookeeper min.version.move.system.tables "
   "mirror.table.state.to.zookeeper mob. move.retries.max move.wait.max multihconnection.threads.keepalivetime "
   "multihconnection.threads.max namedqueue.provider.classes namedqueue.ringbuffer.size namespace.quota.maxregions "
   "namespace.quota.maxtables netty. node.health.failure.threshold node.health.script.frequency "
   "node.health.script.location node.health.script.timeout normalizer. offheapcache.minblocksize offpeak.end.hour "
   "offpeak.start.hour oldwals.cleaner.thread.size oldwals.cleaner.thread.timeout.msec online.schema.update.enable "
   "quota. regions.overallSlop regions.recovery.store.file.ref.count regions.server.count.min regionservers "
   "reopen.table.regions.progressive.batch.backoff.ms reopen.table.regions.progressive.batch.size.max replication "
   "replication. rest-csrf.browser-useragents-regex rest. rootdir rootdir.perms rs.cacheblocksonwrite "
   "rs.cachecompactedblocksonwrite rs.cachecompactedblocksonwrite.threshold rs.evictblocksonclose "
   "rs.evictblocksonsplit rs.prefetchblocksonopen rsgroup. security. separate.oldlogdir.by.regionserver "
   "serial.replication.waiting.ms serverstart.wait.max shell.timestamp.format.epoch shutdown.hook skip.errors "
   "skip.load.duplicate.table.coprocessor slowlog.scan.payload.enabled slowlog.systable.chore.duration "
   "snapshot-manifest.cache.expired.sec snapshot-manifest.cache.max.size snapshot. split.wal.zk.coordinated "
   "split.writer.creation.bounded splitlog.manager.timeout splitlog.manager.timeoutmonitor.period "
   "splitlog.manager.unassigned.timeout splitlog.max.resubmit splitlog.report.interval.loglines "
   "splitlog.report.openedfiles splitlog.report.period splitlog.zk.retries ssl.enabled status. store.file-tracker.impl "
   "store.file-tracker.migration.dst.impl store.file-tracker.migration.src.impl store.reader.no-readahead "
   "store.stripe. storescanner.parallel.seek.enable storescanner.parallel.seek.threads storescanner.pread.max.bytes "
   "storescanner.use.pread superuser systemtables.compacting.memstore.type table.lock.enable table.max.rowsize "
   "table.normalization.enabled tablemultiplexer.flush.period.ms tablemultiplexer.init.threads taskmonitor. thrift. "
   "tinylfu.max.block.size tmp.dir ui. unsafe.client.kerberos.hostname.disable.reversedns unsafe.mob.discard.miss "
   "unsafe.regionserver.hostname unsafe.regionserver.hostname.disable.master.reversedns "
   "unsafe.stream.capability.enforce use.dynamic.jars util.default.lossycounting.errorrate util.ip.to.rack.determiner "
   "version write.hbck1.lock.file writer.unified.encoded.blocksize.ratio"},
  {"hbase.client.",
   "async.connection.impl backpressure.enabled bootstrap.hedged.fanout bootstrap.initial_refresh_delay_secs "
   "bootstrap.min_secs_between_refreshes bootstrap.node.limit bootstrap.refresh_interval_secs bootstrap.servers "
   "bufferedmutator.classname catalog.timeout connection.impl default.rpc.codec dns.interface dns.nameserver "
   "exponential-backoff.max failure.map.cleanup.interval fast.fail.cleanup.duration fast.fail.interceptor.impl "
   "fast.fail.mode.enabled fastfail.threshold instance.id ipc.pool.size ipc.pool.type keytab.automatic.renewal "
   "keytab.file keytab.principal localityCheck.threadPoolSize locate.prefetch.limit locks.heartbeat.time.buffer.ms "
   "log.batcherrors.details log.detail.period.ms log.scanner.activity log.scanner.latency.cutoff "
   "master.state.cache.timeout.sec master_registry.hedged.fanout master_registry.initial_refresh_delay_secs "
   "master_registry.min_secs_between_refreshes master_registry.refresh_interval_secs max.perregion.tasks "
   "max.perrequest.heapsize max.perrequest.rows max.perserver.tasks max.retries.in.queue max.submit.heapsize "
   "max.total.tasks meta.max.concurrent.locate.per.table meta.operation.timeout meta.read.rpc.timeout "
   "meta.replica.scan.timeout meta.scanner.timeout.period metrics.enable metrics.scope netty. pause.cqtbe "
   "pause.server.overloaded perserver.requests.threshold prefetch prefetch.limit primaryCallTimeout.get "
   "primaryCallTimeout.multiget procedure.future.get.timeout.msec registry.impl replicaCallTimeout.scan "
   "request.controller.impl retries.by.server rpc.codec rpc.compressor sasl.provider.class sasl.provider.extras "
   "scanner.async.prefetch serverside.retries.multiplier start.log.errors.counter statistics.backoff-policy "
   "sync.wait.timeout.msec table.metrics.enable threshold.log.details threshold.log.region.details "
   "use.scanner.timeout.period.for.next.calls userprovider.class write.buffer.maxmutations "
   "write.buffer.periodicflush.timeout.ms write.buffer.periodicflush.timertick.ms zookeeper.observer.mode "
   "zookeeper.property.clientPort zookeeper.quorum"},
  {"hbase.hregion.",
   "block.storage.policy compacting. edits.replay.skip.errors impl keyvalue.timestamp.slop.millisecs "
   "memstore.chunkpool.initialsize memstore.chunkpool.maxsize memstore.mslab.chunksize memstore.mslab.enabled "
   "memstore.mslab.indexchunksize.percent memstore.mslab.max.allocation open.and.init.threads.max "
   "recovered.edits.ignore.eof row.processor.timeout scan.loadColumnFamiliesOnDemand special.recovered.edits.dir "
   "split.ignore.blocking.enabled"},
  {"hbase.hstore.",
   "block.storage.policy bulkload.verify bytes.per.checksum checksum.algorithm close.check.interval "
   "close.check.time.interval compaction.keep.seqId.period compaction.kv.max compaction.max.size.offpeak "
   "compaction.ratio.offpeak compaction.scanner.size.limit compaction.stripe. "
   "compaction.throughput.control.check.interval compaction.throughput.offpeak custom-tiering-value.provider.class "
   "datatiering.hot.age.millis datatiering.type defaultengine.compactor.class defaultengine.storeflusher.class "
   "flush.retries.number flush.throughput.control.check.interval flush.throughput.lower.bound "
   "flush.throughput.tune.period flush.throughput.upper.bound mobengine.compactor.class open.and.close.threads.max "
   "report.interval.edits report.period useExploringCompation validate.read_fully"},
  {"hbase.hstore.compaction.date.",
   "tiered.cold.window.storage.policy tiered.custom.age.limit.millis tiered.hot.window.age.millis "
   "tiered.hot.window.storage.policy tiered.max.tier.age.millis tiered.single.output.for.minor.compaction "
   "tiered.storage.policy.enable tiered.warm.window.age.millis tiered.warm.window.storage.policy "
   "tiered.window.factory.class tiered.window.policy.class"},
  {"hbase.ipc.",
   "cellblock.building.initial.buffersize cellblock.decompression.buffersize.multiplier max.request.size "
   "min.client.request.timeout slow.metric.time trace.log.max.length warn.response.size warn.response.size.scan "
   "warn.response.time warn.response.time.scan"},
  {"hbase.ipc.client.",
   "call.purge.timeout connect.max.retries connection.idle-scan-interval.ms connection.maxidletime "
   "connection.minIdleTimeBeforeClose fallback-to-simple-auth-allowed idlethreshold kill.max socket.timeout.connect "
   "socket.timeout.read socket.timeout.write specificThreadForWriting tcpkeepalive tcpnodelay write.queueSize"},
  {"hbase.ipc.server.",
   "bulkload.max.callqueue.length fallback-to-simple-auth-allowed handler.queue.size listen.queue.size "
   "metacallqueue.read.ratio metacallqueue.scan.ratio priority.max.callqueue.length queue.max.call.delay "
   "read.connection-queue.size read.threadpool.size replication.max.callqueue.length reservoir.enabled "
   "reservoir.initial.buffer.size reservoir.initial.max scan.vtime.weight tcpkeepalive tcpnodelay"},
  {"hbase.ipc.server.callqueue.",
   "balancer.class codel.interval codel.lifo.threshold codel.target.delay pluggable.queue.class.name "
   "pluggable.queue.fast.path.enabled read.ratio scan.ratio type"},
  {"hbase.master.",
   "auto.separate.child.regions.after.split.enabled backup buffer.for.rs.fatals check.compression check.encryption "
   "cleaner.replication.barrier.interval cleaner.snapshot.interval cluster.schema.operation.timeout "
   "distributed.log.replay distributed.log.splitting event.waiting.time executor.closeregion.threads "
   "executor.logreplayops.threads executor.merge.dispatch.threads executor.meta.serverops.threads "
   "executor.openregion.threads executor.serverops.threads fileSplitTimeout handler.count hbck. "
   "hfile.cleaner.custom.paths hfilecleaner.custom.paths.plugins hfilecleaner.plugins "
   "hfilecleaner.plugins.snapshot.period hostname impl info.bindAddress info.port info.port.orig infoserver.redirect "
   "init.timeout.localHBaseCluster initializationmonitor.haltontimeout initializationmonitor.timeout ipc.address "
   "kerberos.principal keytab.file loadbalance.bytable loadbalancer.class local.store.hfilecleaner.ttl "
   "local.store.walcleaner.ttl log.replay.wait.region.timeout logcleaner.plugins maintenance_mode maxclockskew "
   "meta.transition.handler.count metafixer.max.merge.count mob. namespace.init.timeout normalizer. "
   "oldwals.dir.updater.period port preload.tabledescriptors procedure.local.master.locks.timeout.ms "
   "procedure.remote.locks.timeout.ms procedure.threads procedurewalcleaner.ttl quota.snapshot.notifier.impl "
   "quotas.observer.chore.delay quotas.observer.chore.period quotas.observer.chore.timeunit "
   "quotas.observer.report.percent quotas.region.report.retention.millis quotas.snapshot.chore.delay "
   "quotas.snapshot.chore.period quotas.snapshot.chore.timeunit region.update.max.retries region.update.retry.pause "
   "regions.recovery.check.interval reject.decommissioned.hosts rolling.upgrade.chore.delay.secs "
   "rolling.upgrade.chore.period.secs rpc.scheduler.factory.class rs.remote.proc.fail.fast.limit "
   "rsproc.dispatcher.class scp.retain.assignment.force scp.retain.assignment.force.retries "
   "scp.retain.assignment.force.wait-interval server.report.handler.count snapshot.ttl start.timeout.localHBaseCluster "
   "ui.fragmentation.enabled ui.readonly wait.for.quota.manager.init wait.on.region wait.on.regionservers.maxtostart "
   "wait.on.regionservers.mintostart wait.on.service.seconds warmup.before.move warningclockskew"},
  {"hbase.master.balancer.",
   "decision.buffer.enabled decision.queue.size heterogeneousRegionCountDefault heterogeneousRegionCountRulesFile "
   "maxRitPercent move.throttlingMillis rejection.buffer.enabled rejection.queue.size rsgroup. uselocality"},
  {"hbase.master.balancer.stochastic.",
   "additionalCostFunctions cacheCost heterogeneousRegionCountCost maxMovePercent maxRunningTime moveCost.offpeak "
   "numRegionLoadsToRemember primaryRegionCountCost rackLocalityCost regionReplicaHostCostKey regionReplicaRackCostKey "
   "runMaxSteps throttling.cacheRatio"},
  {"hbase.master.store.",
   "region.compact.min region.file-tracker.impl region.flush.interval.ms region.flush.per.changes region.flush.size "
   "region.maxwals region.wal.hsync region.walroll.period.ms ringbuffer.slot.count"},
  {"hbase.procedure.",
   "abort.on.corruption check.owner.set cleaner.acked.evict.ttl cleaner.evict.batch.size cleaner.evict.ttl "
   "cleaner.interval master.classes regionserver.classes remote.dispatcher.max.queue.size "
   "remote.dispatcher.threadpool.size retry.max.sleep.time.ms retry.sleep.interval.ms worker.add.stuck.percentage "
   "worker.keep.alive.time.msec worker.monitor.interval.msec worker.stuck.threshold.msec"},
  {"hbase.procedure.store.wal.",
   "exec.cleanup.on.load max.retries.before.roll max.roll.retries periodic.roll.msec roll.threshold "
   "sync.failure.roll.max sync.stats.count sync.wait.msec use.hsync wait.before.roll warn.threshold"},
  {"hbase.region.",
   "archive.recovered.edits broken.storefilecleaner.delay broken.storefilecleaner.delay.jitter "
   "broken.storefilecleaner.enabled broken.storefilecleaner.period broken.storefilecleaner.ttl "
   "readpoints.read.write.lock.enable replica. server.rpc.minimum.scan.time.limit.delta "
   "server.rpc.scheduler.factory.class store.parallel.prepare.put.multiplier store.parallel.put.limit "
   "store.parallel.put.limit.min.column.count store.parallel.put.print.threshold use.meta.cell.comparator"},
  {"hbase.regionserver.",
   "abort.timeout abort.timeout.task admin.executorService async.wal.datanode.slow.check.speed.packet.data.length.min "
   "async.wal.datanode.slow.packet.process.time.millis async.wal.datanode.slow.packet.speed.min.kbs "
   "async.wal.exclude.datanode.info.ttl.hour async.wal.max.exclude.datanode.count async.wal.min.slow.detect.count "
   "async.wal.slow.detect.data.ttl.ms bootstrap.nodes.executorService bulkload.handler.count checksum.verify "
   "client.executorService client.meta.executorService close.wait.abort close.wait.interval.ms close.wait.time.ms "
   "codecs compaction.check.period compactionChecker.majorCompactPriority datatiering.enable dns.interface "
   "dns.nameserver enable.server.query.meter enable.table.latencies enable.table.query.meter fair.region.close.lock "
   "fileSplitTimeout flush.check.period flush.throughput.controller free.heap.min.memory.size "
   "global.memstore.lowerLimit global.memstore.size.max.range global.memstore.size.min.range "
   "handler.abort.on.error.percent heapmemory.autotuner.ignored.periods heapmemory.autotuner.lookup.periods "
   "heapmemory.autotuner.step.max heapmemory.autotuner.step.min heapmemory.autotuner.sufficient.memory.level "
   "heapmemory.tuner.class heapmemory.tuner.period hfilecleaner.large.queue.size hfilecleaner.large.thread.count "
   "hfilecleaner.small.queue.size hfilecleaner.small.thread.count hfilecleaner.thread.check.interval.msec "
   "hfilecleaner.thread.timeout.msec hostname hostname.disable.master.reversedns hostname.seen.by.master impl "
   "info.bindAddress info.port info.port.auto inmemory.compaction.pool.size ipc.address kerberos.principal keytab.file "
   "logroll.errors.tolerated logroll.retries logroll.wait.timeout.ms majorcompaction.pagecache.drop memstore.class "
   "meta.storefile.refresh.period metrics.period minibatch.size minorcompaction.pagecache.drop mslab.class "
   "named.queue.chore.duration nbreservationblocks nonces.enabled offheap.global.memstore.size "
   "optionallogflushinterval port recoverededits.blocksize region.replica.flusher.threads region.split.threads.max "
   "replication.handler.count replication.marker.chore.duration replication.marker.enabled "
   "replication.sink.tracker.enabled restart.on.zk.expire rpc.retry.interval rpc.startup.waittime "
   "scan.visibility.label.generator.class servlet.show.queuedump slowlog. storefile.refresh.all "
   "storefile.refresh.period thread.hfilecleaner.throttle thread.merge thread.split thrift. throughput.controller "
   "user.metrics.enabled visibility.label.service.class walroll.archive.retries waltrailer.warn.size workers"},
  {"hbase.regionserver.executor.",
   "claim.replication.queue.threads closemeta.threads closeregion.threads flush.operations.threads openmeta.threads "
   "openpriorityregion.threads openregion.threads refresh.peer.threads refresh.quotas.threads "
   "snapshot.operations.threads switch.rpc.throttle.threads"},
  {"hbase.regionserver.hlog.",
   "check.lowreplication.interval enabled lowreplication.rolllimit reader.impl replication slowsync.ms "
   "splitlog.buffersize splitlog.corrupt.dir splitlog.writer.threads syncer.count tolerable.lowreplication writer.impl"},
  {"hbase.regionserver.quotas.",
   "fs.utilization.chore.delay fs.utilization.chore.max.iteration.millis fs.utilization.chore.period "
   "fs.utilization.chore.timeunit policy.refresher.chore.delay policy.refresher.chore.period "
   "policy.refresher.chore.timeunit policy.refresher.report.percent region.size.reporting.chore.delay "
   "region.size.reporting.chore.period region.size.reporting.chore.timeunit"},
  {"hbase.regionserver.wal.",
   "async.writer.impl avoid-local-writes codec disruptor.event.count enablecompression encryption "
   "event.tracker.enabled event.tracker.ringbuffer.size slowsync.ms slowsync.roll.interval.ms slowsync.roll.threshold "
   "stream.reader.impl sync.batch.count tags.enablecompression value.compression.type value.enablecompression "
   "writer.impl"},
  {"hbase.rpc.",
   "callerfactory.class client.event-loop.config client.impl controllerfactory.class "
   "crypto.encryption.aes.cipher.class crypto.encryption.aes.cipher.keySizeBits crypto.encryption.aes.cipher.transform "
   "crypto.encryption.aes.enabled engine protection read.timeout rows.size.threshold.reject rows.warning.threshold "
   "server.impl shortoperation.retry.pause.time shortoperation.timeout tls. write.timeout"},
  {"hbase.server.",
   "allocator.buffer.size allocator.max.buffer.count allocator.minimal.allocate.size allocator.pool.enabled "
   "bootstrap.request_master_interval.secs bootstrap.request_master_min_interval.secs "
   "bootstrap.request_regionserver_interval.secs netty. pause sasl.provider.extras scanner.max.result.size "
   "useip.enabled versionfile.writeattempts"},
  {"hbase.wal.",
   "async.event-loop.config async.use-shared-event-loop async.wait.on.shutdown.seconds dir dir.perms "
   "disruptor.shutdown.timeout.ms fshlog.wait.on.shutdown.seconds meta_provider provider "
   "regiongrouping.delegate.provider regiongrouping.numgroups regiongrouping.strategy shutdown.wait.timeout.ms "
   "split.to.hfile storage.policy"},
  {"hbase.zookeeper.",
   "client.kerberos.principal client.keytab.file dns.interface dns.nameserver leaderport peerport property. quorum "
   "recoverable.waittime server.kerberos.principal server.keytab.file sync.timeout.millis useMulti"},
  {"hfile.",
   "AVG_KEY_LEN AVG_VALUE_LEN CREATE_TIME_TS KEY_OF_BIGGEST_CELL LASTKEY LEN_OF_BIGGEST_CELL MAX_TAGS_LEN "
   "TAGS_COMPRESSED block.bloom.cacheonwrite block.cache.memory.size block.cache.policy block.cache.size.max.range "
   "block.cache.size.min.range block.index.cacheonwrite format.version index.block.max.size index.block.min.entries "
   "onheap.block.cache.fixed.size pread.all.bytes.enabled"},
  {"io.",
   "compression. file. storefile.bloom.enabled storefile.bloom.max.fold storefile.bloom.max.keys "
   "storefile.delete.family.bloom.enabled"},
  {"zookeeper.",
   "4lw.commands.whitelist client. dump.connection.timeout keep-alive.time multi.max.size preAllocSize recovery. "
   "registry.async.get.timeout sasl. session.timeout.localHBaseCluster ssl. znode."},
};
// clang-format on

}  // namespace

const std::vector<std::string>& keys_not_simulated() {
  static const std::vector<std::string> kKeys = [] {
    std::vector<std::string> keys;
    for (const auto& [prefix, endings] : kGroups) {
      for (const std::string_view ending : split(endings, ' ')) keys.push_back(std::string(prefix).append(ending));
    }
    return keys;
  }();
  return kKeys;
}

}  // namespace regionlab
