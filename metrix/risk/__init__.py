"""Features to scores and reasons; training, the backtest and the gate."""
