package dev.caraway.server.storage;

import dev.caraway.executor.BufferSource;
import dev.caraway.server.support.Pieces;
import dev.caraway.server.support.Problem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A part or an output of a stored job. It is read a piece at a time, and no lock is held while a
 * piece is handed on.
 *
 * @param entry its place in the job's manifest
 */
record StoredBytes(Database database, String job, boolean isOutput, int entry, long size)
    implements BufferSource {

  static void insert(Sql sql, String job, boolean isOutput, List<BufferSource> sources)
      throws IOException {
    for (int i = 0; i < sources.size(); i++) {
      int entry = i;
      AtomicLong start = new AtomicLong();
      Pieces.inBlocks(
          sources.get(entry),
          Pieces.BYTES,
          piece -> {
            byte[] data = new byte[piece.remaining()];
            piece.get(data);
            try {
              sql.update(
                  "INSERT INTO pieces VALUES (?, ?, ?, ?, ?)",
                  job,
                  isOutput,
                  entry,
                  start.getAndAdd(data.length),
                  data);
            } catch (SQLException failure) {
              throw Database.unchecked(failure);
            }
          });
    }
  }

  @Override
  public void writeTo(WritableByteChannel target) throws IOException {
    for (long done = 0; done < size; ) {
      byte[] piece = pieceAt(done);
      target.write(ByteBuffer.wrap(piece));
      done += piece.length;
    }
  }

  private byte[] pieceAt(long start) {
    String query =
        "SELECT data FROM pieces WHERE job = ? AND is_output = ? AND entry = ? AND start = ?";
    return database
        .read(sql -> sql.first(query, row -> row.getBytes(1), job, isOutput, entry, start))
        .orElseThrow(() -> Problem.notFound("The job was deleted while it was being read."));
  }
}
