package dev.slackline.online;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ForecastTest {
    private static final int HOUR = 3600;
    private static final int DAY = 24 * HOUR;

    @Test
    void aBurstCountsWhileItLastsAndALevelForHours() {
        Forecast forecast = new Forecast();
        feed(forecast, -3 * HOUR, -HOUR, 10);
        feed(forecast, -HOUR, -HOUR + 600, 500);
        assertEquals(500, forecast.peak());
        feed(forecast, -HOUR + 600, 0, 10);
        assertEquals(10, forecast.peak());
        feed(forecast, 0, HOUR, 50);
        feed(forecast, HOUR, 2 * HOUR, 10);
        assertEquals(50, forecast.peak());
        feed(forecast, 2 * HOUR, 3 * HOUR, 10);
        assertEquals(10, forecast.peak());
    }

    @Test
    void aDailyPeakIsExpectedHoursAheadButOneOddDayIsNot() {
        Forecast forecast = new Forecast();
        for (int day = 0; day < 10; day++) {
            feed(forecast, day * DAY, day * DAY + 7 * HOUR, 10);
            assertEquals(10, forecast.peak());
            feed(forecast, day * DAY + 7 * HOUR, day * DAY + 10 * HOUR, 10);
            assertEquals(day == 0 ? 10 : 80, forecast.peak());
            feed(forecast, day * DAY + 10 * HOUR, day * DAY + 12 * HOUR, 10);
            feed(forecast, day * DAY + 12 * HOUR, day * DAY + 14 * HOUR, day == 5 ? 900 : 80);
            feed(forecast, day * DAY + 14 * HOUR, (day + 1) * DAY, 10);
        }
    }

    @Test
    void whatIsOlderThanAWeekIsForgottenAcrossAGap() {
        Forecast forecast = new Forecast();
        feed(forecast, 0, 8 * DAY, 80);
        forecast.add(1e12, 10);
        assertEquals(10, forecast.peak());
    }

    private static void feed(Forecast forecast, int from, int to, double rate) {
        for (int second = from; second < to; second += 60) {
            forecast.add(second, rate);
        }
    }
}
