package dev.caraway.translator.region;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.abi.Status;
import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the skeleton that works for any kernel. In each round every thread that can run goes on to
 * its next sync; then {@code scheduler.cl} releases those whose partners have all arrived.
 */
final class ThreadScheduler implements RegionCopier.Skeleton {
  // These agree with scheduler.cl.
  private static final int RUNNING = 0;
  private static final int EXITED = 1;
  private static final int FIXED_WORDS = 360;
  private static final int FINISHED = 0;
  private static final int POLLING = 2;
  private static final int STUCK = 3;

  /** How many rounds a block polls before it lets other blocks have the device. */
  private static final int PATIENCE = 256;

  private final WorkItem item;
  private final Builder builder;
  private final SyncPoints points;
  private final Regions regions;
  private final RegionCopier copier;
  private final int words;
  private final Workspace.Area state;

  /** The region that the thread whose turn it is runs next in this round, or 0. */
  private final Variable current = new Variable(Type.I32);

  private Block endOfRegion;

  ThreadScheduler(WorkItem item, SyncPoints points) {
    this.item = item;
    this.points = points;
    builder = item.builder;
    regions = new Regions(points, block -> true, block -> false);
    words = Math.max(1, points.sharedWords());
    state =
        item.workspace.area(
            "schedule", 4 * (FIXED_WORDS + item.shape.paddedThreads() * (3 + 2 * words)));
    copier = new RegionCopier(item, regions, value -> false);
    endOfRegion = builder.block();
  }

  void build() {
    item.initialize(
        true,
        () -> {
          Value resumed =
              item.workspace.isPersistent()
                  ? builder.argument(Argument.of(Argument.Kind.RESUME))
                  : builder.i32(0);
          builder.when(
              builder.op(Op.EQ, resumed, 0),
              () -> call("start", item.threads.item(), item.threads.itemCount()));
        });
    Variable polls = new Variable(Type.I32);
    Block round = builder.graph().newBlock();
    builder.jump(round);
    builder.moveTo(round);
    item.threads.forEachThread(false, this::takeTurn);
    item.barrier();
    item.threads.forEachThread(false, turn -> call("compare", turn.rank()));
    item.barrier();
    call("warps", item.threads.item(), item.threads.itemCount());
    item.barrier();
    item.threads.forEachThread(false, turn -> call("show", turn.rank()));
    builder.when(builder.op(Op.EQ, item.threads.item(), 0), () -> call("block"));
    item.barrier();
    Value verdict = call("verdict");
    builder.when(builder.op(Op.EQ, verdict, STUCK), this::reportDeadlock);
    builder.when(builder.op(Op.EQ, verdict, FINISHED), builder::exit);
    if (item.workspace.isPersistent()) {
      builder.set(
          polls,
          builder.op(
              Op.ADD,
              builder.get(polls),
              builder.resize(builder.op(Op.EQ, verdict, POLLING), Type.I32, false)));
      builder.when(builder.op(Op.EQ, builder.get(polls), PATIENCE), this::suspend);
    }
    builder.jump(round);
  }

  private void takeTurn(ThreadLoop.Turn turn) {
    builder.set(current, call("resume", turn.rank()));
    builder.when(
        builder.op(Op.NE, builder.get(current), 0),
        () -> {
          for (Region region : regions.all()) {
            endOfRegion = builder.graph().newBlock();
            builder.jumpIf(builder.op(Op.NE, builder.get(current), region.number), endOfRegion);
            copier.prepare(region, this).build(turn);
            builder.moveTo(endOfRegion);
          }
        });
  }

  private void reportDeadlock() {
    Value rank = call("stuck");
    Value awaited = call("region", rank);
    for (Region region : regions.all()) {
      Value sync = points.before(region.entry);
      if (sync != null && region.sync != Detail.Sync.YIELD && region.sync != Detail.Sync.CONVERGE) {
        String what = region.followsBarrier() ? "a barrier" : "a warp operation";
        Fault fault =
            new Fault(
                Fault.Kind.DEADLOCK,
                what + " waits for threads that can never reach it",
                sync.position());
        builder.emit(
            Op.FAIL_IF,
            Type.VOID,
            List.of(builder.op(Op.EQ, awaited, region.number), builder.i64(0), rank),
            0,
            new Detail.Failure(fault));
      }
    }
    builder.exit();
  }

  private void suspend() {
    builder.atomic(
        new Space.Passed(Argument.Kind.STATUS),
        Detail.Atomic.EXCHANGE,
        builder.i32(4L * Status.SUSPENDED),
        builder.i32(1));
    builder.exit();
  }

  @Override
  public void leave(Region from, Region target, List<Value> sync, ThreadLoop.Turn turn) {
    if (target.sync == null && target.number > from.number) {
      builder.set(current, builder.i32(target.number));
      builder.jump(endOfRegion);
      return;
    }
    boolean barrier = target.followsBarrier();
    Value zero = builder.i32(0);
    int first = Math.min(barrier ? 2 : 1, sync.size());
    for (int i = first; i < sync.size(); i++) {
      call("post", turn.rank(), builder.i32(i - first), sync.get(i));
    }
    pause(
        turn,
        target.sync == null ? RUNNING : stateOf(target.sync),
        target.number,
        barrier ? sync.get(0) : zero,
        first == 0 ? zero : sync.get(first - 1));
  }

  private static int stateOf(Detail.Sync sync) {
    return switch (sync) {
      case YIELD -> 2;
      case CONVERGE -> 3;
      case WARP -> 4;
      case ARRIVE -> 5;
      case BARRIER -> 6;
      case BARRIER_SUM -> 7;
      case TEAM -> throw new IllegalStateException("sub-groups are used only in lockstep");
    };
  }

  @Override
  public void end(Region from, ThreadLoop.Turn turn) {
    pause(turn, EXITED, 0, builder.i32(0), builder.i32(0));
  }

  private void pause(
      ThreadLoop.Turn turn, int threadState, int region, Value barrier, Value partners) {
    call("pause", turn.rank(), builder.i32(threadState), builder.i32(region), barrier, partners);
    builder.jump(endOfRegion);
  }

  @Override
  public void check(Value check, List<Value> operands) {
    builder.copy(check, operands);
  }

  @Override
  public Value readSync(Region region, Value reader, List<Value> operands, ThreadLoop.Turn turn) {
    return switch (reader.op()) {
      case PEEK ->
          call(
              "peek",
              turn.rank(),
              builder.op(Op.ADD, operands.get(0), reader.immediate()),
              operands.get(1));
      case COMBINE ->
          new SharedWords(builder)
              .combine(
                  Teams.kindOf(reader),
                  call("members", turn.rank()),
                  lane -> call("peek", turn.rank(), lane, builder.i32(0)));
      case MEMBERS -> call("members", turn.rank());
      default -> call("sum", turn.rank());
    };
  }

  private Value call(String name, Value... arguments) {
    List<Value> all = new ArrayList<>(List.of(builder.threadCount(), builder.i32(words)));
    all.addAll(List.of(arguments));
    return builder.procedure(
        "scheduler_" + name, state.space(), state.address(builder, builder.i32(0)), all);
  }
}
