"""The charts of calibrate: titles, labels and rows. `report/charts/` draws them."""
