//! Rewards for the answers of models in training.
