package dev.caraway.cluster.nats;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** TLS towards NATS. The client checks a certificate's chain but not its name, so that is added. */
public final class NatsTls {
  private NatsTls() {}

  /**
   * Makes a client's context.
   *
   * @param authorities a PEM file of the certificates to trust; null for the system's
   * @param identity what to show a server that asks for a certificate
   */
  public static SSLContext context(@Nullable Path authorities, KeyManager @Nullable [] identity)
      throws IOException {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(authorities == null ? null : load(authorities));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          identity,
          new TrustManager[] {
            new NameCheck((X509ExtendedTrustManager) trust.getTrustManagers()[0])
          },
          null);
      return context;
    } catch (GeneralSecurityException failure) {
      throw new IOException(
          "Cannot use the certificates in " + authorities + ": " + failure.getMessage(), failure);
    }
  }

  private static KeyStore load(Path pem) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream text = Files.newInputStream(pem)) {
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(text)) {
        store.setCertificateEntry("authority-" + store.size(), certificate);
      }
    }
    if (store.size() == 0) {
      throw new IOException(pem + " holds no certificate.");
    }
    return store;
  }

  private static final class NameCheck extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager chains;

    NameCheck(X509ExtendedTrustManager chains) {
      this.chains = chains;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      SSLSocket tls = (SSLSocket) socket;
      SSLParameters parameters = tls.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      tls.setSSLParameters(parameters);
      chains.checkServerTrusted(chain, type, socket);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      throw unexpected();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      throw unexpected();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw unexpected();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return chains.getAcceptedIssuers();
    }

    private static CertificateException unexpected() {
      return new CertificateException("This context is for a client's sockets only.");
    }
  }
}
