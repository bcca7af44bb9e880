package dev.berth.e2e.plane;

import static org.awaitility.Awaitility.await;

import dev.berth.testkit.Tools;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, to which no host but the loopback exists. */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");

    private final ChromeDriver driver;

    public Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.fromDebian("chromium", "chromium"))
                .addArguments(
                        "--headless",
                        "--hide-scrollbars",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--lang=en-US");
        options.setAcceptInsecureCerts(true);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(Tools.fromDebian("chromedriver", "chromium-driver")))
                        .build(),
                options);
        driver.manage().timeouts().implicitlyWait(PATIENCE);
    }

    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Loads the page anew, so that nothing of the last view is left to be mistaken for this one. */
    public void open(URI page, String view) {
        driver.get("about:blank");
        driver.get(page + "#/" + view);
    }

    public void setTimeZone(String zone) {
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", zone));
    }

    public void back() {
        driver.navigate().back();
    }

    public void reload() {
        driver.navigate().refresh();
    }

    public void signIn(String token) {
        find("[name=token]").clear();
        find("[name=token]").sendKeys(token, Keys.ENTER);
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    public void click(String linkText) {
        driver.findElement(By.partialLinkText(linkText)).click();
    }

    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Read in one go, as the page may change between two requests. */
    public List<String> texts(String selector) {
        List<?> texts =
                (List<?>) run("return [...document.querySelectorAll(arguments[0])].map(it => it.innerText)", selector);
        return texts.stream()
                .map(text -> ((String) text).strip().replaceAll("\\s+", " "))
                .toList();
    }

    public List<String> awaitTexts(String selector, Predicate<List<String>> expected) {
        return await(selector)
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .until(() -> texts(selector), expected);
    }

    /** Waits until the content has this text, and returns all of it. */
    public String awaitText(String expected) {
        return awaitTexts("main", texts -> texts.toString().contains(expected)).get(0);
    }

    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Exceptions, failed requests and refusals by the content security policy, since the last call. */
    public List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    public void screenshot(String name) {
        save(name, driver.getScreenshotAs(OutputType.BYTES));
    }

    /** Of the part from the top of one element to the bottom of another. */
    public void screenshot(String name, String first, String last) {
        Object clip = run("""
                const [first, last] = [...arguments].map(it => document.querySelector(it).getBoundingClientRect());
                return { x: last.left - 10, y: first.top - 8, width: last.width + 20, height: last.bottom - first.top + 16, scale: 1 };
                """, first, last);
        Map<String, Object> taken = driver.executeCdpCommand("Page.captureScreenshot", Map.of("clip", clip));
        save(name, Base64.getDecoder().decode(String.valueOf(taken.get("data"))));
    }

    private static void save(String name, byte[] picture) {
        try {
            Files.write(Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), picture);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }
}
