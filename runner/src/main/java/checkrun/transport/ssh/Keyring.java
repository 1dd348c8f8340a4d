package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.SSHAgentConnector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The user's key files, certificates and agents. */
final class Keyring {
    private final Map<String, String> env;
    private final Function<Path, Optional<String>> passphrases;
    private final Map<Path, KeyFile> files = new ConcurrentHashMap<>();
    private final Map<String, List<Identity>> agents = new ConcurrentHashMap<>();

    Keyring(Map<String, String> env, Function<Path, Optional<String>> passphrases) {
        this.env = env;
        this.passphrases = passphrases;
    }

    /** Keys that were named go before the agent's, which could otherwise use up the server's six attempts. */
    Offers offers(SshConfig.Settings settings) {
        Offers offers = new Offers();
        String socket = settings.first("identityagent").orElse("SSH_AUTH_SOCK").replaceFirst("^\\$\\{?(\\w+)}?$", "$1");
        Optional<String> place = socket.matches("\\w+")
                ? Optional.ofNullable(env.get(socket))
                : settings.paths("identityagent").stream().map(Path::toString).findFirst();
        List<Identity> held = place.map(path -> agents.computeIfAbsent(path, Keyring::askAgent))
                .orElse(List.of());
        if (place.isPresent() && held.isEmpty()) {
            offers.passOver("the agent at " + place.get(), "it gave no key");
        }
        boolean named = !settings.all("identityfile").isEmpty();
        boolean only = settings.first("identitiesonly").orElse("no").equalsIgnoreCase("yes");
        Runnable fromAgent = () -> held.stream()
                .filter(key -> !only)
                .forEach(key -> offers.offer(
                        "the agent's key " + (held.indexOf(key) + 1) + " (" + key.getName() + ")",
                        key.getPublicKeyBlob(),
                        signer(key),
                        () -> "the agent did not sign"));
        if (!named) {
            fromAgent.run();
        }
        for (Path path : settings.paths("identityfile", "~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa")) {
            if (named || Files.exists(path)) {
                offerFile(offers, path, settings.paths("certificatefile"), held);
            }
        }
        fromAgent.run();
        return offers;
    }

    private void offerFile(Offers offers, Path path, List<Path> certificates, List<Identity> held) {
        KeyFile file = files.computeIfAbsent(path, key -> new KeyFile(path, passphrases));
        Optional<byte[]> key = file.publicKey();
        if (key.isEmpty()) {
            offers.passOver(path.toString(), file.trouble());
            return;
        }
        Offers.Signer signer = held.stream()
                .filter(agents -> Arrays.equals(agents.getPublicKeyBlob(), key.get()))
                .findFirst()
                .map(Keyring::signer)
                .orElse(file::sign);
        for (Path certificate : Stream.concat(certificates.stream(), Stream.of(Path.of(path + "-cert.pub")))
                .toList()) {
            KeyFile.publicBlob(certificate)
                    .filter(blob -> certifies(blob, key.get()))
                    .ifPresent(blob -> offers.offer(certificate.toString(), blob, signer, file::trouble));
        }
        offers.offer(path.toString(), key.get(), signer, file::trouble);
    }

    /** A certificate holds its key's fields, without the name of their type. */
    private static boolean certifies(byte[] certificate, byte[] key) {
        String fields = new String(key, ISO_8859_1)
                .substring(4 + HostKeyCheck.typeOf(key).length());
        return new String(certificate, ISO_8859_1).contains(fields);
    }

    private static Offers.Signer signer(Identity held) {
        return (data, algorithm) ->
                Optional.ofNullable(held.getSignature(data, algorithm.replace("-cert-v01@openssh.com", "")));
    }

    private static List<Identity> askAgent(String socket) {
        try {
            return List.copyOf(new AgentIdentityRepository(new SSHAgentConnector(Path.of(socket))).getIdentities());
        } catch (AgentProxyException e) {
            return List.of();
        }
    }
}
