"""What each verb of an ability does, by what it acts on."""
