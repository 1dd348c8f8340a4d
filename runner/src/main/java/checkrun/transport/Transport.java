package checkrun.transport;

import java.io.IOException;

/** A way to one target. It may open several pipes, and holds the connection under them until closed. */
public interface Transport extends AutoCloseable {
    /** Starts {@code sh} on the target. */
    Pipe open(Receiver receiver) throws TransportException;

    @Override
    default void close() {}

    /** The shell's standard input. */
    interface Pipe {
        /** May block for as long as the target does not read. */
        void write(byte[] bytes) throws IOException;

        void close();
    }

    /** The shell's output. Its methods must neither block nor throw. */
    interface Receiver {
        void stdout(byte[] bytes, int offset, int length);

        void stderr(byte[] bytes, int offset, int length);

        void closed();
    }
}
