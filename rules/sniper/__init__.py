"""Sniper! (SPI, 1973) with Alan R. Arvold's added rules. All tables but the pistol column are stand-ins."""
