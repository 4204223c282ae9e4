"""What every app uses: refusals, rate limits, the closing time, and helpers for views."""
