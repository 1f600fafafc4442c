package dev.caraway.cluster.host;

import dev.caraway.cluster.link.Switchboard;
import dev.caraway.cluster.nats.Broker;
import dev.caraway.cluster.nats.Codec;
import dev.caraway.cluster.nats.Keys;
import dev.caraway.cluster.nats.Store;
import dev.caraway.cluster.nats.Table;
import dev.caraway.cluster.protocol.Announcement;
import dev.caraway.cluster.protocol.Offer;
import dev.caraway.cluster.protocol.Version;
import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.local.LocalDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** A host's row in the table of hosts, which no two running nodes hold at once. */
public final class HostName {
  private static final Pattern ALLOWED = Pattern.compile("[^\\p{Cntrl}]{1,128}");

  private final Table<Announcement> hosts;
  private final Switchboard switchboard;
  private final String name;
  private long revision;
  private long announcements;

  private HostName(Table<Announcement> hosts, Switchboard switchboard, String name) {
    this.hosts = hosts;
    this.switchboard = switchboard;
    this.name = name;
  }

  /**
   * Takes the name that the settings give. Without one it takes the name that the data folder had
   * last, or the system's, numbered if need be: boards of one make all have the same.
   *
   * @throws IOException if a running host has the name that the settings give
   */
  static HostName claim(Broker broker, Switchboard switchboard, PoolSettings settings)
      throws IOException {
    Table<Announcement> hosts = new Table<>(broker, Store.HOSTS, Announcement.class);
    String given = settings.hostName();
    if (given != null) {
      if (!ALLOWED.matcher(given).matches()) {
        throw new IllegalArgumentException("A host's name has 1 to 128 printable characters.");
      }
      HostName name = new HostName(hosts, switchboard, given);
      if (!name.take(hosts, name.announcement(Offer.NOTHING, false))) {
        throw new IOException(name.taken());
      }
      return name;
    }
    Path memory = Files.createDirectories(settings.dataDirectory()).resolve("host-name");
    String remembered = Files.exists(memory) ? Files.readString(memory).strip() : "";
    String system = LocalDevices.hostName();
    for (int number = remembered.isEmpty() ? 1 : 0; ; number++) {
      HostName name =
          new HostName(
              hosts,
              switchboard,
              number == 0 ? remembered : number == 1 ? system : system + "-" + number);
      if (name.take(hosts, name.announcement(Offer.NOTHING, false))) {
        Files.writeString(memory, name.name + "\n");
        return name;
      }
    }
  }

  String text() {
    return name;
  }

  String taken() {
    return "A running host of the cluster is called '" + name + "'. Choose another --name.";
  }

  /** Says whether the name is still this node's. */
  synchronized boolean announce(Offer offer, boolean left) {
    Announcement announcement = announcement(offer, left);
    Optional<Long> next = hosts.impatient().replace(Keys.of(name), revision, announcement);
    next.ifPresent(written -> revision = written);
    return next.isPresent() || take(hosts.impatient(), announcement);
  }

  private boolean take(Table<Announcement> table, Announcement announcement) {
    String key = Keys.of(name);
    while (true) {
      table.putIfAbsent(key, announcement);
      Optional<Table.Row<Announcement>> row = table.row(key);
      if (row.isPresent()) {
        Announcement holder = row.get().value();
        if (!holder.node().equals(switchboard.node())
            && !holder.left()
            && switchboard.answers(holder.node()).join()) {
          return false;
        }
        Optional<Long> written = table.replace(key, row.get().revision(), announcement);
        if (written.isPresent()) {
          revision = written.get();
          return true;
        }
      }
    }
  }

  private Announcement announcement(Offer offer, boolean left) {
    return new Announcement(
        name, switchboard.node(), Version.CURRENT, ++announcements, left, Codec.toTree(offer));
  }
}
