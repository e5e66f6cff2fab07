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
    ],
    Role.TEST: [
        "src/test/java/shop/Helper.java",
        "app/src/androidTest/java/shop/Helper.java",
        "app/src/testDebug/java/shop/Helper.java",
        "src/testFixtures/java/shop/Helper.java",
        "src/integration-test/java/shop/Helper.java",
        "src/it/java/shop/Helper.java",
        "src/jmh/java/shop/Speed.java",
        "src/testcases/org/acme/Helper.java",
        "test/shop/Helper.java",
        "source/CartTest.java",
        "source/CartIT.java",
    ],
    Role.GENERATED: ["gen/shop/R.java", "src/generated/java/shop/A.java", "src-gen/A.java"],
    Role.RESOURCE: ["src/main/resources/archetype/src/A.java", "src/test/resources/Broken.java"],
    Role.BUILD: ["target/generated-sources/A.java", "app/build/generated/source/R.java"],
}


@pytest.mark.parametrize(("path", "role"), [(p, r) for r, paths in ROLES.items() for p in paths])
def test_conventions(path, role):
    assert conventional_role(path) is role


def test_patterns_override_conventions_and_exclusion_wins():
    scope = Scope(Settings(include=("build/tools/",), exclude=("legacy/", "*Dto.java")))
    assert scope.role("build/tools/Step.java") is Role.PRODUCTION
    assert scope.role("build/tools/StepDto.java") is Role.EXCLUDED
    assert scope.role("a/legacy/Old.java") is Role.EXCLUDED
