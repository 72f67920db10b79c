package dev.slackline.testkit;

import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;

/** The providers that the properties share. */
interface Generated {
    @Provide
    default Arbitrary<Problem> tiny() {
        return Problems.tiny();
    }

    @Provide
    default Arbitrary<Problem> small() {
        return Problems.small();
    }

    @Provide
    default Arbitrary<Problem> wide() {
        return Problems.wide();
    }

    @Provide
    default Arbitrary<Problem> any() {
        return Arbitraries.oneOf(tiny(), small(), wide());
    }

    @Provide
    default Arbitrary<Objective> objectives() {
        return Problems.objectives();
    }
}
