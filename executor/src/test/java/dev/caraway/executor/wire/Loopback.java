package dev.caraway.executor.wire;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** The two ends of a connection within this machine. */
record Loopback(SocketChannel connected, SocketChannel accepted) {
  static Loopback open() throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      return new Loopback(SocketChannel.open(listener.getLocalAddress()), listener.accept());
    }
  }
}
