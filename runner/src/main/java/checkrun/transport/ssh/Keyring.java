package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import checkrun.transport.Background;
import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.SSHAgentConnector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The user's key files, certificates and agents. */
final class Keyring {
    private static final int LIST_SECONDS = 10;

    /** Long enough for a person to confirm. */
    private static final int SIGN_SECONDS = 60;

    private final Map<String, String> env;
    private final BiFunction<Path, Boolean, Optional<String>> passphrases;
    private final Map<Path, KeyFile> files = new ConcurrentHashMap<>();
    private final Map<String, List<Identity>> agents = new ConcurrentHashMap<>();

    Keyring(Map<String, String> env, BiFunction<Path, Boolean, Optional<String>> passphrases) {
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
        boolean only = settings.isOn("identitiesonly");
        for (Identity key : only ? List.<Identity>of() : held) {
            offerCertificates(
                    offers,
                    settings.paths("certificatefile"),
                    key.getPublicKeyBlob(),
                    signer(key),
                    () -> "the agent did not sign");
        }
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
                offerFile(offers, path, settings, held);
            }
        }
        fromAgent.run();
        return offers;
    }

    private void offerFile(Offers offers, Path path, SshConfig.Settings settings, List<Identity> held) {
        boolean mayAsk = !settings.isOn("batchmode");
        KeyFile file = files.computeIfAbsent(path, key -> new KeyFile(path, passphrases));
        Optional<byte[]> key = file.publicKey(mayAsk);
        if (key.isEmpty()) {
            offers.passOver(path.toString(), file.trouble());
            return;
        }
        Offers.Signer signer = held.stream()
                .filter(agents -> Arrays.equals(agents.getPublicKeyBlob(), key.get()))
                .findFirst()
                .map(Keyring::signer)
                .orElse((data, algorithm) -> file.sign(data, algorithm, mayAsk));
        List<Path> certificates = Stream.concat(
                        settings.paths("certificatefile").stream(), Stream.of(Path.of(path + "-cert.pub")))
                .toList();
        offerCertificates(offers, certificates, key.get(), signer, file::trouble);
        offers.offer(path.toString(), key.get(), signer, file::trouble);
    }

    private static void offerCertificates(
            Offers offers, List<Path> certificates, byte[] key, Offers.Signer signer, Supplier<String> trouble) {
        for (Path certificate : certificates) {
            KeyFile.publicBlob(certificate)
                    .filter(blob -> certifies(blob, key))
                    .ifPresent(blob -> offers.offer(certificate.toString(), blob, signer, trouble));
        }
    }

    /** A certificate holds its key's fields, without the name of their type. */
    private static boolean certifies(byte[] certificate, byte[] key) {
        String fields = new String(key, ISO_8859_1)
                .substring(4 + HostKeyCheck.typeOf(key).length());
        return new String(certificate, ISO_8859_1).contains(fields);
    }

    private static Offers.Signer signer(Identity held) {
        return (data, algorithm) ->
                within(SIGN_SECONDS, () -> held.getSignature(data, algorithm.replace("-cert-v01@openssh.com", "")));
    }

    private static List<Identity> askAgent(String socket) {
        return within(
                        LIST_SECONDS,
                        () -> List.copyOf(
                                new AgentIdentityRepository(new SSHAgentConnector(Path.of(socket))).getIdentities()))
                .orElse(List.of());
    }

    /** An agent that was forwarded over a link that has since died accepts a request and never answers. */
    private static <T> Optional<T> within(int seconds, Callable<T> request) {
        FutureTask<T> answer = new FutureTask<>(request);
        Background.start(answer);
        try {
            return Optional.ofNullable(answer.get(seconds, TimeUnit.SECONDS));
        } catch (ExecutionException | InterruptedException | TimeoutException e) {
            answer.cancel(true);
            return Optional.empty();
        }
    }
}
