package dev.caraway.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Makes a server's TLS identity from PEM files. */
public final class Tls {
  private static final Pattern PKCS8 =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  private Tls() {}

  /** Takes a certificate chain, the server's own first, and its unencrypted PKCS #8 key. */
  public static SSLContext fromPem(Path certificates, Path key) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(identity(certificates, key), null, null);
      return context;
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The same identity, for a context that is made elsewhere. */
  public static KeyManager[] identity(Path certificates, Path key) throws IOException {
    Matcher encoded = PKCS8.matcher(new String(Files.readAllBytes(key), UTF_8));
    if (!encoded.find()) {
      throw new IOException(
          "%s holds no unencrypted PKCS #8 key. Convert it with: openssl pkey -in %s -out key.pem"
              .formatted(key, key));
    }
    try (InputStream pem = Files.newInputStream(certificates)) {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(pem)
              .toArray(Certificate[]::new);
      if (chain.length == 0) {
        throw new IOException(certificates + " holds no certificate.");
      }
      PrivateKey privateKey =
          KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
              .generatePrivate(
                  new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(encoded.group(1))));
      return keyManagers(chain, privateKey);
    } catch (GeneralSecurityException failure) {
      throw new IOException(
          "Cannot use %s with %s: %s".formatted(certificates, key, failure.getMessage()), failure);
    }
  }

  private static KeyManager[] keyManagers(Certificate[] chain, PrivateKey key)
      throws GeneralSecurityException, IOException {
    char[] noPassword = {};
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("server", key, noPassword, chain);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, noPassword);
    return keys.getKeyManagers();
  }
}
