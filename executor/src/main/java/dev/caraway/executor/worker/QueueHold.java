package dev.caraway.executor.worker;

import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a queue from running what is added to it. A CPU driver's threads outrun the thread that
 * queues brief launches, and waking them for each costs more than the launch.
 */
final class QueueHold {
  private final cl_context context;
  private final cl_command_queue queue;
  private @Nullable cl_event released;

  QueueHold(cl_context context, cl_command_queue queue) {
    this.context = context;
    this.queue = queue;
  }

  void begin() {
    if (released == null) {
      released = CL.clCreateUserEvent(context, null);
      CL.clEnqueueMarkerWithWaitList(queue, 1, new cl_event[] {released}, null);
    }
  }

  /** Must come before any wait for the queue. */
  void release() {
    cl_event event = released;
    if (event != null) {
      released = null;
      CL.clSetUserEventStatus(event, CL.CL_COMPLETE);
      CL.clReleaseEvent(event);
    }
  }
}
