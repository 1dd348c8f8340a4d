package checkrun.transport.ssh;

import com.jcraft.jsch.UIKeyboardInteractive;
import com.jcraft.jsch.UserInfo;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers a keyboard-interactive login. JSch alone knows the one prompt "password:". */
final class Questions implements UserInfo, UIKeyboardInteractive {
    private static final Pattern PASSWORD = Pattern.compile("(?i)password|密码|口令");
    private static final Pattern ANOTHER = Pattern.compile("(?i)\\b(new|one.time|otp|oath)\\b|新|动态");

    private final String password;
    private volatile boolean answered;
    private volatile boolean given;
    private volatile @Nullable String unanswered;

    Questions(String password) {
        this.password = password;
    }

    /** A question for something other than the password. */
    Optional<String> unanswered() {
        return Optional.ofNullable(unanswered);
    }

    @Override
    public String @Nullable [] promptKeyboardInteractive(
            String target, String name, String instruction, String[] prompts, boolean[] echo) {
        if (prompts.length == 0) {
            return prompts;
        }
        if (prompts.length > 1
                || echo[0]
                || !PASSWORD.matcher(prompts[0]).find()
                || ANOTHER.matcher(prompts[0]).find()) {
            unanswered = String.join(" ", prompts).strip();
            return null;
        }
        boolean again = answered;
        answered = true;
        return again ? null : new String[] {password};
    }

    @Override
    public String getPassword() {
        return password;
    }

    /** Once: each failure counts towards a lock-out. */
    @Override
    public boolean promptPassword(String message) {
        boolean again = given;
        given = true;
        return !again;
    }

    @Override
    public @Nullable String getPassphrase() {
        return null;
    }

    @Override
    public boolean promptPassphrase(String message) {
        return false;
    }

    @Override
    public boolean promptYesNo(String message) {
        return false;
    }

    @Override
    public void showMessage(String message) {}
}
