package checkrun.transport.ssh;

import com.jcraft.jsch.JSch;

/** The algorithms of a connection. */
final class Algorithms {
    /** JSch's own list, less what needs a later Java than 17. */
    private static final String KEY_EXCHANGES = String.join(
            ",",
            "curve25519-sha256",
            "curve25519-sha256@libssh.org",
            "ecdh-sha2-nistp256",
            "ecdh-sha2-nistp384",
            "ecdh-sha2-nistp521",
            "diffie-hellman-group-exchange-sha256",
            "diffie-hellman-group16-sha512",
            "diffie-hellman-group18-sha512",
            "diffie-hellman-group14-sha256");

    private Algorithms() {}

    /** For the whole process, since JSch's keys read no connection's settings. */
    static void choose() {
        JSch.setConfig("kex", KEY_EXCHANGES);
        // JSch would find out what Java has by making a key of each kind, for every connection anew.
        JSch.setConfig("CheckKexes", "");
        JSch.setConfig("CheckCiphers", "");
        JSch.setConfig("CheckSignatures", "");
        // Java 17's own curves take several times as long.
        JSch.setConfig("xdh", "com.jcraft.jsch.bc.XDH");
        JSch.setConfig("ssh-ed25519", "com.jcraft.jsch.bc.SignatureEd25519");
    }
}
