"""What every study is made with: options, line-ups, arms, measurements, rows and examples."""
