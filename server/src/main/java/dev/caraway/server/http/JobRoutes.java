package dev.caraway.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.caraway.executor.JobRequest;
import dev.caraway.executor.MemorySink;
import dev.caraway.executor.job.Job;
import dev.caraway.executor.job.JobJson;
import dev.caraway.executor.job.JobResult;
import dev.caraway.server.support.HeapBudget;
import dev.caraway.server.support.Json;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.Map;

/** {@code /v1/jobs}. */
final class JobRoutes {
  private final Services services;

  JobRoutes(Services services) {
    this.services = services;
  }

  void addTo(Router router) {
    router.add(HandlerType.POST, "/v1/jobs", this::run);
  }

  private void run(Context context, String tenant) throws IOException {
    Body.Limit limit = new Body.Limit("The job", services.limits().jsonBytes(), "");
    try (HeapBudget.Lease lease = services.scratch().lease()) {
      Job job = JobJson.readJob(new Body(context).text(limit, services.scratch(), lease));
      MemorySink sink = new MemorySink(services.limits().jobBytes());
      JobResult result =
          services
              .pool()
              .run(
                  new JobRequest(
                      tenant, job, services.modules().codeFor(tenant, job), Map.of(), sink));
      try (JsonGenerator out =
          Json.MAPPER.createGenerator(Replies.begin(context, 200, Replies.JSON, -1))) {
        out.writeStartObject();
        out.writeStringField("id", Router.newRequestId());
        out.writeStringField("state", "succeeded");
        JobJson.writeResultFields(out, result);
        out.writeObjectFieldStart("outputs");
        for (Map.Entry<String, MemorySink.Output> output : sink.outputs().entrySet()) {
          out.writeFieldName(output.getKey());
          JobJson.writeBuffer(
              out, output.getValue().type(), output.getValue().content(), job.options().encoding());
        }
      }
    }
  }
}
