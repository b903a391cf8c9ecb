"""The players of Legacy's Allure."""
