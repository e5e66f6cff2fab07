import pytest

from metrix.repo.scope import Role, Scope, conventional_role
from metrix.settings.core import Settings

ROLES = {
    Role.PRODUCTION: [
        "Cart.java",
        "src/main/java/shop/Cart.java",
        "src/main/java/shop/test/LoadTest.java",  # a testing library's own code
        "src/main/java/shop/build/Step.java",
        "src/main/org/apache/tools/ant/JUnitTest.java",
        "src/java/org/acme/generated/Names.java",
        "src/it/unipi/Corso.java",
        "src/debug/java/shop/Flags.java",
        "build/src/main/java/shop/Plugin.java",  # a module that is called build
        "src/shop/resources/Orders.java",
        "source/Contest.java",
        "source/AUDIT.java",
        "testing/src/main/java/shop/Clock.java",
        "gen/src/main/java/shop/Writer.java",
        "libs/generated-api/src/main/java/shop/Api.java",
        "tools/build/core/src/main/java/shop/Step.java",
        "out/core/src/main/java/shop/Step.java",
        "io/src/main/java/shop/SpeedTest.java",
        "src/test-kit/src/main/java/shop/Clock.java",
        "tests/app/src/release/java/shop/Flags.java",
        "src/main/java-17/shop/Cart.java",
        "src/main/java/shop/templates/Page.java",
        "src/de/acme/gen/Writer.java",
        "src/ch/acme/testing/Clock.java",
        "src/acme/gen/Writer.java",
        "src/acme/templates/Page.java",
        "src/com/test/Main.java",
        "io/acme/build/Step.java",
    ],
    Role.TEST: [
        "src/test/java/shop/Helper.java",
        "app/src/androidTest/java/shop/Helper.java",
        "app/src/testDebug/java/shop/Helper.java",
        "src/testFixtures/java/shop/Helper.java",
        "src/integration-test/java/shop/Helper.java",
        "src/it/java/shop/Helper.java",
        "src/e2e/java/shop/Helper.java",
        "src/jmh/java/shop/Speed.java",
        "src/testcases/org/acme/Helper.java",
        "test/shop/Helper.java",
        "source/CartTest.java",
        "source/CartIT.java",
        "io/src/test/java/shop/Fixtures.java",
        "org/acme/core/src/test/java/shop/Fixtures.java",
        "gen/src/test/java/shop/Fixtures.java",
        "net/test/shop/Fixtures.java",
        "src/core/test/org/acme/Fixtures.java",
        "src/it/sample/src/main/java/shop/App.java",  # a project that a plugin's test builds
        "org.acme.core.tests/src/org/acme/Fixtures.java",
    ],
    Role.GENERATED: [
        "gen/shop/R.java",
        "src/generated/java/shop/A.java",
        "src-gen/A.java",
        "io/gen/shop/R.java",
        "src/gen/shop/A.java",
        "src/main/java-gen/shop/A.java",
        "src/core/generated/org/acme/A.java",
    ],
    Role.RESOURCE: [
        "src/main/resources/archetype/src/A.java",
        "src/test/resources/Broken.java",
        "src/main/java-filtered/shop/Version.java",
        "net/src/main/java-templates/shop/Version.java",
        "src/main/templates/Entity.java",
        "src/main/resources-filtered/Version.java",
        "src/it/resources/Input.java",
        "src/examples/resources/com/acme/Input.java",
        "src/test/resources/sample/src/main/java/shop/App.java",
    ],
    Role.BUILD: [
        "target/generated-sources/A.java",
        "app/build/generated/source/R.java",
        "io/target/generated-sources/A.java",
        "target/generated-sources/openapi/src/main/java/shop/Api.java",
        "node_modules/camera/android/src/main/java/Camera.java",
    ],
}


@pytest.mark.parametrize(("path", "role"), [(p, r) for r, paths in ROLES.items() for p in paths])
def test_conventions(path, role):
    assert conventional_role(path) is role


def test_patterns_override_conventions_and_exclusion_wins():
    scope = Scope(Settings(include=("build/tools/",), exclude=("legacy/", "*Dto.java")))
    assert scope.role("build/tools/Step.java") is Role.PRODUCTION
    assert scope.role("build/tools/StepDto.java") is Role.EXCLUDED
    assert scope.role("a/legacy/Old.java") is Role.EXCLUDED
