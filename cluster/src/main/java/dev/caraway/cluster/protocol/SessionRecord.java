package dev.caraway.cluster.protocol;

import dev.caraway.cluster.nats.Keys;

/**
 * Where a session is. Its host writes this, and it outlasts the host.
 *
 * @param lostAtMillis when a server gave it up; 0 until then
 */
public record SessionRecord(
    String id, String tenant, String node, String device, long idleMillis, long lostAtMillis) {
  public String key() {
    return Keys.of(tenant, id);
  }

  public SessionRecord lost() {
    return lostAtMillis != 0
        ? this
        : new SessionRecord(id, tenant, node, device, idleMillis, System.currentTimeMillis());
  }
}
