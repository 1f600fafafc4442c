package dev.caraway.cluster.nats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nats.client.Dispatcher;
import io.nats.client.JetStream;
import io.nats.client.Message;
import io.nats.client.PushSubscribeOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import java.time.Duration;
import java.util.function.Consumer;

/** Hands each item to one of the servers, and to another if that one stops holding on to it. */
public final class WorkQueue {
  /** How often a holder must call {@link Item#hold}. */
  public static final Duration HOLD_INTERVAL = Duration.ofSeconds(2);

  private static final Duration ACK_WAIT = Duration.ofSeconds(10);
  private static final int MAX_HELD = 1_000_000;
  private static final String SERVERS = "servers";

  private final Broker broker;
  private final JetStream stream;

  /** One delivery. What is said of it is lost if NATS is away, and it then comes again. */
  public static final class Item {
    private final Message message;

    private Item(Message message) {
      this.message = message;
    }

    public String text() {
      return new String(message.getData(), UTF_8);
    }

    public void hold() {
      Broker.whileConnected(message::inProgress);
    }

    public void finish() {
      Broker.whileConnected(message::ack);
    }

    public void postpone(Duration delay) {
      Broker.whileConnected(() -> message.nakWithDelay(delay));
    }
  }

  public WorkQueue(Broker broker) {
    this.broker = broker;
    stream = broker.persist(() -> broker.connection.jetStream(broker.jetStream));
  }

  public void add(String text) {
    broker.persist(() -> stream.publish(Store.WORK.bucket(), text.getBytes(UTF_8)));
  }

  /** Passes items to a taker on one thread, until the returned action is run. */
  public Runnable take(Consumer<Item> taker) {
    createConsumer();
    broker.onReconnect(this::createConsumer);
    Dispatcher dispatcher = broker.connection.createDispatcher();
    PushSubscribeOptions binding = PushSubscribeOptions.bind(Store.WORK.stream(), SERVERS);
    var subscription =
        broker.persist(
            () ->
                stream.subscribe(
                    null,
                    SERVERS,
                    dispatcher,
                    message -> taker.accept(new Item(message)),
                    false,
                    binding));
    return () -> Broker.whileConnected(() -> dispatcher.unsubscribe(subscription));
  }

  /** Whether no item waits or is held. */
  public boolean isEmpty() {
    var state =
        broker.persist(() -> broker.streams().getConsumerInfo(Store.WORK.stream(), SERVERS));
    return state.getNumPending() + state.getNumAckPending() == 0;
  }

  private void createConsumer() {
    ConsumerConfiguration consumer =
        ConsumerConfiguration.builder()
            .durable(SERVERS)
            .deliverSubject("caraway.work")
            .deliverGroup(SERVERS)
            .ackPolicy(AckPolicy.Explicit)
            .ackWait(ACK_WAIT)
            .maxAckPending(MAX_HELD)
            .build();
    broker.persist(
        () ->
            broker.streams().getConsumerNames(Store.WORK.stream()).contains(SERVERS)
                || broker.streams().addOrUpdateConsumer(Store.WORK.stream(), consumer) != null);
  }
}
