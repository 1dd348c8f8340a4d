package checkrun.transport.ssh;

import com.jcraft.jsch.SocketFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;

/** Tries each address of a name in turn, as ssh does. JSch tries the first alone. */
record Sockets(String family, int timeoutMillis) implements SocketFactory {
    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return firstOpen(List.of(InetAddress.getAllByName(host)), port);
    }

    Socket firstOpen(List<InetAddress> addresses, int port) throws IOException {
        IOException failure = new IOException("it has no address of AddressFamily " + family);
        for (InetAddress address : addresses) {
            if (family.equalsIgnoreCase(address instanceof Inet4Address ? "inet6" : "inet")) {
                continue;
            }
            Socket socket = new Socket();
            try {
                socket.connect(new InetSocketAddress(address, port), timeoutMillis);
                return socket;
            } catch (IOException e) {
                socket.close();
                failure = e;
            }
        }
        throw failure;
    }

    @Override
    public InputStream getInputStream(Socket socket) throws IOException {
        return socket.getInputStream();
    }

    @Override
    public OutputStream getOutputStream(Socket socket) throws IOException {
        return socket.getOutputStream();
    }
}
